import type { Metadata } from "next";
import type { ReactNode } from "react";
import { metadataOf } from "@/app/page-metadata";
import { BulkVerifier } from "@/components/bulk/BulkVerifier";
import { StaleNotice } from "@/components/ranges/StaleNotice";
import { PageHeading } from "@/components/ui/PageHeading";
import { ROW_LIMIT, SIZE_LIMIT } from "@/lib/bulk/limits";
import { DEFAULT_PROTECTED } from "@/lib/registry/scope";
import { listsBehind } from "@/lib/registry/scope-lists";
import { isCrawlerList } from "@/lib/registry/sources";
import { fixedPage } from "@/lib/site/pages";
import { formatCount } from "@/lib/text/format";

export const generateMetadata = (): Metadata => metadataOf(fixedPage("/verify/bulk"));

export default function BulkPage(): ReactNode {
  return (
    <>
      <PageHeading title="Verify many requests" trail={<a href="/verify">Verify a request</a>}>
        Paste a list, or drop a CSV or TSV file of up to {formatCount(ROW_LIMIT)} rows and {SIZE_LIMIT}. It is
        read in your browser. Only addresses, user agents and dates are sent, and the server stores nothing.
      </PageHeading>
      <StaleNotice sources={listsBehind(DEFAULT_PROTECTED).filter(isCrawlerList)} />
      <BulkVerifier />
    </>
  );
}
