import type { Metadata } from "next";
import type { ReactNode } from "react";
import { metadataOf, NOT_INDEXED } from "@/app/page-metadata";
import { PageHeading } from "@/components/ui/PageHeading";
import { Verifier } from "@/components/verify/Verifier";
import { VerifierExamples } from "@/components/verify/VerifierExamples";
import { fixedPage } from "@/lib/site/pages";
import { PASTED_FIELDS } from "@/lib/verify/pasted-request";
import { checkLinked } from "@/server/check-pasted";
import { type QueryProps, readQuery } from "../search-params";

export async function generateMetadata(props: QueryProps): Promise<Metadata> {
  const isResult = (await readQuery(props))("ip") !== "";
  return { ...metadataOf(fixedPage("/verify")), ...(isResult && { ...NOT_INDEXED, alternates: {} }) };
}

export default async function VerifyPage(props: QueryProps): Promise<ReactNode> {
  const query = await readQuery(props);
  const fields = {
    ip: query("ip"),
    userAgent: query("ua"),
    at: query("at"),
    pasted: PASTED_FIELDS.filter((field) => query("pasted").split("-").includes(field)),
    forwarded: query("forwarded"),
  };
  const overruled = { userAgent: query("typed-ua"), at: query("typed-at") };
  return (
    <>
      <PageHeading title="Verify a request">
        Paste an IP address, a log line or a whole alert. The server stores nothing.{" "}
        <a href="/verify/bulk">Check many at once</a>, or read{" "}
        <a href="/guides/verify-a-request">how verification works</a>.
      </PageHeading>
      <Verifier
        examples={<VerifierExamples />}
        initial={fields.ip ? await checkLinked(fields, overruled) : { fields }}
      />
    </>
  );
}
