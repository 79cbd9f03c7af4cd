import { Command, Option } from "commander";
import { FORMAT_IDS } from "@/lib/firewall/export/formats";
import { PURPOSES } from "@/lib/registry/terms";
import { VERSION } from "@/server/identity";
import { printText } from "./output";
import { collect, operatorOption, protectOption } from "./scope-options";

// Each action imports its command when it runs, so that none pays for another's start-up.
export const program: Command = new Command("crawlers")
  .description("Identify, verify and control web crawlers.")
  .version(VERSION)
  .exitOverride()
  .configureOutput({ writeOut: printText })
  .enablePositionalOptions()
  .showHelpAfterError("Add --help for usage.")
  .addHelpText("after", '\nExit status: 0 done; 1 the answer is "no"; 2 misuse or failure.');

function command(parent: Command, usage: string, description: string, examples: string[]): Command {
  return parent
    .command(usage)
    .description(description)
    .option("--json", "print JSON")
    .addHelpText("after", `\nExamples:\n${examples.map((example) => `  crawlers ${example}`).join("\n")}`);
}

command(program, "serve", "run the site and the API on HOST and PORT", ["serve"]).action(async (options) =>
  (await import("./commands/serve")).serveCommand(options),
);

command(
  program,
  "verify [ip]",
  "judge a request or a file of them; a quoted log line or alert can stand for the address",
  [
    "verify 66.249.66.1 --ua 'Googlebot/2.1'",
    "verify 66.249.79.100 --ua Googlebot --at 2025-06-01 --no-dns --json",
    "verify 203.0.113.7 --ua GPTBot/1.2",
    "verify --file suspects.csv --csv > verdicts.csv",
  ],
)
  .option("--ua <text>", "the request's user agent")
  .option("--at <date>", "when it was made (default: now)")
  .addOption(
    new Option("--file <file>", "a list, log, CSV or TSV of requests; - is standard input").conflicts([
      "ua",
      "at",
    ]),
  )
  .addOption(new Option("--csv", "print CSV (with --file)").conflicts("json"))
  .addOption(
    new Option("--dates <how>", "how to read dates like 06/09/2026 (with --file)").choices([
      "day-first",
      "month-first",
      "ignore",
    ]),
  )
  .option("--no-dns", "judge by the lists alone")
  .addOption(operatorOption("know only these operators' crawlers and addresses"))
  .action(async (ip, options) => (await import("./commands/verify")).verifyCommand(ip, options));

command(program, "export <format>", "write an allowlist, or a rule that refuses fake Googlebots", [
  "export nginx-geo --output /etc/nginx/google-crawlers-geo.conf",
  "export nginx-geo --operator openai,anthropic",
  "export plain --sources common-crawlers,user-triggered-agents",
  "export caddy --rule fake-googlebot --trust-proxy cloudflare",
])
  .addHelpText("after", `\nFormats: ${FORMAT_IDS.join(", ")}`)
  .option(
    "--operator <ids>",
    "export these operators' usual lists, separated by commas (default: google)",
    collect,
  )
  .option("--sources <ids>", "export these crawler lists, alone or beside those of --operator", collect)
  .option("--rule <name>", "fake-googlebot, for nginx, Apache, HAProxy or Caddy")
  .option(
    "--trust-proxy <cidr>",
    "for the rule: a proxy's range; private, cloudflare, fastly or cloudfront; or none",
    collect,
  )
  .option("--output <file>", "replace this file, whole or not at all")
  .action(async (format, options) => (await import("./commands/export")).exportCommand(format, options));

command(program, "list", "list the crawlers", [
  "list --json",
  "list --operator openai,anthropic --purpose ai-training",
])
  .addOption(operatorOption())
  .option("--purpose <codes>", `any of ${PURPOSES.join(", ")}`, collect)
  .action(async (options) => (await import("./commands/registry")).listCommand(options));

command(program, "show <id>", "describe a crawler or an operator, given its id, name or token", [
  "show googlebot",
  "show openai",
]).action(async (id, options) => (await import("./commands/registry")).showCommand(id, options));

command(program, "site-check <url>", "see whether Google may crawl and index a page, local ones included", [
  "site-check https://example.com/pricing",
  "site-check localhost:3000 --json",
]).action(async (url, options) => (await import("./commands/site-check")).siteCheckCommand(url, options));

const ranges = command(program, "ranges", "show the IP range lists and their health", [
  "ranges",
  "ranges --operator google",
])
  .addOption(operatorOption())
  .action(async (options) => (await import("./commands/ranges")).rangesCommand(options, false));

command(ranges, "refresh", "fetch the lists now", [
  "ranges refresh",
  "ranges refresh --protect google,microsoft",
])
  .addOption(operatorOption("fetch only the proxies' lists and these operators'"))
  .addOption(protectOption(undefined, "google, or --operator if that leaves Google out"))
  .action(async (_, self: Command) =>
    (await import("./commands/ranges")).rangesCommand(self.optsWithGlobals(), true),
  );

command(ranges, "import <dir>", "load dated lists from <dir>/<source id>/*.json", [
  "ranges import history",
]).action(async (folder, _, self: Command) =>
  (await import("./commands/ranges")).importCommand(folder, self.optsWithGlobals()),
);

command(ranges, "export <dir>", "write the stored history to <dir>, for ranges import", [
  "ranges export history",
]).action(async (folder, _, self: Command) =>
  (await import("./commands/ranges")).exportHistoryCommand(folder, self.optsWithGlobals()),
);

command(
  program,
  "audit <file...>",
  "find real and fake crawler hits in logs, folders or archives; - is standard input",
  [
    "audit access.log access.log.*.gz",
    "audit access.log --trust-proxy cloudflare --deny-list fakes.txt",
    "audit /var/log/nginx --check",
    "audit app.jsonl --log-format ip=client.address,ua=agent",
  ],
)
  .option("--no-dns", "judge by the lists alone")
  .option(
    "--trust-proxy <cidr>",
    "a proxy's range; private, cloudflare, fastly or cloudfront; or none",
    collect,
  )
  .addOption(operatorOption())
  .addOption(protectOption("the operators or crawlers whose refusals count"))
  .option(
    "--log-format <text>",
    "an nginx log_format, an Apache LogFormat, or columns such as ip=3,ua=9",
    collect,
  )
  .option("--check", "exit with 1 if a protected crawler was refused, and with 2 if the log can't tell")
  .option("--csv", "print CSV")
  .option("--deny-list <file>", "write the addresses that can be blocked")
  .action(async (files, options) => (await import("./commands/audit")).auditCommand(files, options));

command(program, "robots <file|url> <path...>", "test a robots.txt against crawlers", [
  "robots robots.txt /admin/ /app.js",
  "robots robots.txt - < urls.txt",
  "robots https://example.com /pricing --crawler googlebot",
])
  .option("--crawler <id>", "test this crawler, of any operator", collect)
  .addOption(
    new Option("--operator <ids>", "show these operators' crawlers, or all (default: the protected)")
      .argParser(collect)
      .conflicts("crawler"),
  )
  .addOption(protectOption())
  .action(async (source, urls, options) =>
    (await import("./commands/robots")).robotsCommand(source, urls, options),
  );

command(
  program,
  "firewall <file>",
  "check an allow or deny list against crawlers' ranges; - is standard input",
  ["firewall blocked.conf --as deny", "firewall allowed.txt --as allow --output corrected.txt"],
)
  .addOption(new Option("--as <kind>", "what the list does").choices(["allow", "deny"]).makeOptionMandatory())
  .addOption(protectOption())
  .addOption(operatorOption("of the other crawlers, report on these operators' only"))
  .option("--sources <ids>", "the crawler lists to check against, separated by commas")
  .option("--output <file>", "write the corrected list")
  .action(async (file, options) => (await import("./commands/firewall")).firewallCommand(file, options));
