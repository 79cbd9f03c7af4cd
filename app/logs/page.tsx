import type { Metadata } from "next";
import type { ReactNode } from "react";
import { metadataOf } from "@/app/page-metadata";
import { LogAudit } from "@/components/logs/LogAudit";
import { StaleNotice } from "@/components/ranges/StaleNotice";
import { NeedsScript } from "@/components/ui/NeedsScript";
import { PageHeading } from "@/components/ui/PageHeading";
import { DEFAULT_PROTECTED, operatorsOf } from "@/lib/registry/scope";
import { isCrawlerList, sourcesOfOperators } from "@/lib/registry/sources";
import { fixedPage } from "@/lib/site/pages";

export const generateMetadata = (): Metadata => metadataOf(fixedPage("/logs"));

export default function LogsPage(): ReactNode {
  return (
    <>
      <PageHeading title="Audit a log">
        Did you refuse a real crawler that you depend on, and who is faking one? Your browser reads the log,
        even gigabytes of it, and uploads nothing. It knows the logs of the usual servers and CDNs, and works
        out the columns of any other.
      </PageHeading>
      <StaleNotice sources={sourcesOfOperators(operatorsOf(DEFAULT_PROTECTED)).filter(isCrawlerList)} />
      <NeedsScript command="audit" />
      <LogAudit />
    </>
  );
}
