import { LOG_FIELDS, type LogField } from "./fields";

/** For each field, the labels that name it, best first. They are matched against `lettersOf` a label. */
const NAMES: Partial<Record<LogField, RegExp[]>> = {
  ip: [
    /^(?:remote|peer|socket|realipremote|proxyprotocol)(?:ip(?:address|addr)?|addr(?:ess)?|host(?:name)?)$/,
    /^(?:c|cli|client|source|src|visitor|requester|request|req|caller|user|attackers?|your)(?:ip(?:v[46])?(?:address|addr)?|addr(?:ess)?)$|^ipclient$/,
    /^(?:client(?:host)?|src|remote|ipv?[46]?s?(?:addr|address(?:es)?|adresse)?|addr(?:ess(?:es)?)?|adresseip|direccionip)$/,
  ],
  forwarded: [
    /forwardedfor(?:ip|header(?:value)?)?$|^(?:xff(?:ip)?|fwd|forwarded)$/,
    /^(?:http|cs|request)?(?:cfconnecting|trueclient|fastlyclient|x?real|xclient|original)ip$/,
  ],
  userAgent: [
    /^(?:http|cs|req(?:uest)?|client(?:request)?)?useragents?(?:string|original|header)?$/,
    /useragents?(?:string|original)?$|^requestclientapplication$/,
    /^(?:ua|uastring|(?:http)?agent|browser)$/,
  ],
  time: [
    /^(?:time(?:iso8601|local|stamp(?:ms)?|utc)|datetime|dateandtime|edgestarttimestamp|start(?:utc|time)|(?:req|request|event)(?:timesec|date(?:time)?))(?:utc|gmt)?$/,
    /^(?:time|ts|msec|(?:httpmessage)?start(?:ed)?(?:at)?|at|when|zeit|uhrzeit|heure|hora)(?:utc|gmt)?$/,
    /timestamp|(?:date|log|created|generated|received)(?:time|at)|^time|seen$/,
  ],
  date: [/^(?:date|day|datum|fecha)(?:utc|gmt)?$/],
  status: [
    /^(?:sc|edge(?:response)?|final|downstream|elb|clientresponse)status(?:code)?$/,
    /^(?:http)?(?:res|resp|response)?status(?:code)?$/,
    /^(?:http)?(?:res|resp|response)?code(?:sent)?$|^(?:response|httpresponse|sc|st)$/,
  ],
  method: [/^(?:cs|http|req|request|clientrequest)?(?:method|verb)$/],
  path: [
    /^(?:cs|http|req|request|clientrequest|original|full)ur[il](?:original|full)?$|^url(?:original|full)?$/,
    /^(?:http)?(?:request(?:line)?|req)$/,
    /^(?:cs|http|req|request|clientrequest|ur[il])?(?:path(?:name)?|uri(?:stem)?|target|page)$/,
  ],
  query: [/^(?:cs|http|req|request|clientrequest)?(?:ur[il])?(?:query(?:str(?:ing)?)?|args)$/],
  referrer: [/referr?er$|^ref$/],
  size: [/^(?:sc|body|edgeresponse|res|response|sent|total)?(?:bytes(?:sent)?|size|length)$/],
  duration: [/^(?:duration|latency|timetaken|(?:request|response|req)time|rt|elapsed)(?:ms)?$/],
  action: [
    /^(?:security|waf|firewall|final)?action$|^(?:actionsexecuted|act|disposition|requeststatus|(?:is)?blocked)$/,
  ],
  count: [/^(?:hits|count|(?:hit|request|event)count|numevents)$/],
  line: [/^(?:log|message|msg|textpayload|raw|line|content|eventoriginal)$/],
};

/** An address under such a label belongs to the site, and not to a visitor. */
const SERVER_SIDE =
  /server|dest|dst|origin(?!al)|upstream|management|backend|target|edge|local|sentto|gateway|listen|^(?:sip|lb|node|pod|instance|hostip)/;
/** These objects describe the machine or its settings, in Kong's and Elastic's records. */
const SERVERS_RECORD = /(?:^|\.)(?:tries|route|service|consumer|host|observer|kubernetes)\./i;
/** A client chooses what stands under such a label. */
const CLIENT_WRITTEN = /^(?:http_|cs\()|(?:^|[._])(?:remote_?)?user(?:_?name)?$/i;
/** These describe a message between the site and its own servers, or the answer's headers. */
const NOT_THE_REQUEST = /(?:^|\.)(?:upstream|origin|backend|resp(?:onse)?_?headers|response\.headers)\./i;

function lettersOf(label: string): string {
  return label.toLowerCase().replace(/[^a-z0-9]/g, "");
}

export interface LabelMeaning {
  field: LogField;
  /** Of two labels for one field, the lower rank wins. */
  rank: number;
}

export function namesServer(label: string): boolean {
  return SERVERS_RECORD.test(label) || label.split(".").some((part) => SERVER_SIDE.test(lettersOf(part)));
}

/** Whether a dotted path leads into what a client sent, where any key can stand. */
export function isWithinRequest(label: string): boolean {
  return /(?:^|[._])(?:headers?|cookies?|query|params|args|body|form)\./i.test(label);
}

export function isClientWritten(label: string): boolean {
  return isWithinRequest(label) || CLIENT_WRITTEN.test(label);
}

/**
 * The field that a heading, a key or a dotted JSON path names. A path's last two keys are tried
 * together and then its last alone, so `client.ip` and `http.status` are both understood.
 */
export function meaningOf(label: string): LabelMeaning | undefined {
  if (NOT_THE_REQUEST.test(label)) return undefined;
  // Azure's exports mark each column's type at its end.
  const keys = label.replace(/_[sdt]$/, "").split(".");
  for (const [depth, letters] of [keys.slice(-2).join(""), keys.at(-1) ?? ""].map(lettersOf).entries()) {
    for (const field of LOG_FIELDS) {
      const rank = NAMES[field]?.findIndex((name) => name.test(letters)) ?? -1;
      if (rank < 0) continue;
      if (field === "count" && keys.length > 1) return undefined;
      if (field === "time" && SERVERS_RECORD.test(label)) return undefined;
      if (field === "ip" && (namesServer(label) || isClientWritten(label))) return undefined;
      return { field, rank: rank * 100 + depth * 10 + Math.min(keys.length, 9) };
    }
  }
  return undefined;
}
