import { isPrivateAddress } from "../net/private-address";
import { type Column, isBlank, mostly, presentIn } from "./column";
import { isClientWritten, namesServer } from "./labels";
import { isPresent, lastAddressIn, looksLikeHostName } from "./looks";

/** The peer's column, or the several that it may be. None is found if the list is empty. */
export type PeerChoice = Column[];

/** Labels of this rank and worse, such as `ip`, do not say whose address it is. */
const VAGUE_RANK = 200;
/** Better labels, such as `remote_addr`, name a socket's address, which is never a forwarded one. */
const CLIENT_RANK = 100;
const LOWEST_CLIENT_PORT = 10_000;
const FEW = 3;

export function holdsAddresses(column: Column): boolean {
  return mostly(column, (value) => lastAddressIn(value) !== undefined);
}

function portsIn(column: Column): (string | undefined)[] {
  return presentIn(column).map((value) => /(?:\.\d+|\]):(\d+)$/.exec(value)?.[1]);
}

/** Then an IPv6 address without brackets has a port after its last colon too. */
export function hasPorts(column: Column): boolean {
  const dotted = presentIn(column).filter((value) => value.includes("."));
  return dotted.length > 0 && dotted.every((value) => /\.\d+:\d+$/.test(value));
}

/** A client's port is high and changes, and a server's is not. */
function isServers(column: Column): boolean {
  // LTSV calls the peer its host, but elsewhere a host that never varies is the site.
  if (column.isInJson && /host(?:name)?$/i.test(column.label ?? "") && !column.meaning)
    return varietyOf(column) === 1;
  if (column.label) return namesServer(column.label);
  const ports = new Set(portsIn(column));
  return ports.size > 0 && ports.size <= FEW && [...ports].every((port) => Number(port) < LOWEST_CLIENT_PORT);
}

function varietyOf(column: Column): number {
  return new Set(presentIn(column).map(lastAddressIn)).size;
}

/** A peer is always there and is one address. A header may be absent, or a list. */
function looksForwarded({ values }: Column): boolean {
  return values.some((value) => !isPresent(value) || value.includes(","));
}

function isPrivate(column: Column): boolean {
  return mostly(column, (value) => isPrivateAddress(lastAddressIn(value) ?? 0));
}

function agree(one: Column, other: Column): boolean {
  return one.values.every((value, row) => lastAddressIn(value) === lastAddressIn(other.values[row] ?? ""));
}

/** Among unlabelled columns, in the order of the line. */
function choosePlain(columns: Column[], agent: Column | undefined): PeerChoice {
  const isAfterAgent = ({ position }: Column): boolean =>
    position > (agent?.position ?? Number.POSITIVE_INFINITY);
  const most = Math.max(...columns.map(varietyOf));
  const varying = columns.filter((column) => varietyOf(column) > 1 || most === 1);
  const [first, ...others] = varying as [Column, ...Column[]];
  // One client may forge a header in every line, as in a log that was searched for its address.
  const steady = columns.find((column) => column.position < first.position && !isPrivate(column));
  const isOneClient = steady && !isAfterAgent(steady) && new Set(agent?.values).size <= FEW;
  if (isOneClient && first.isQuoted && isAfterAgent(first)) return [steady, first];
  // A header has no port, and a socket's address in the same line has, as in Istio's log.
  const socket = others.findLast((other) => hasPorts(other) && !isPrivate(other));
  if (socket && hasPorts(first) && isPrivate(first)) return [socket];
  if (socket && !hasPorts(first) && !isPrivate(first))
    return first.isQuoted ? [socket] : agree(first, socket) ? [first] : [first, socket];
  // Beside a visitor, a private address is an upstream's. Beside one that never varies, it may be a proxy's.
  const isUpstream = (other: Column): boolean =>
    isPrivate(other) && (varietyOf(first) > 1 || isAfterAgent(other));
  const rivals = others.filter((other) => !agree(first, other) && !isUpstream(other));
  // A private address can't be taken for a crawler's or a fake's, and the other then counts as forwarded.
  if (rivals.length === 0 || isPrivate(first)) return [first];
  const isUsual = !isAfterAgent(first) && rivals.every(isAfterAgent) && varietyOf(first) * FEW > most;
  return isUsual ? [first] : [first, ...rivals];
}

function chooseLabelled(labelled: Column[]): PeerChoice {
  const rankOf = ({ meaning }: Column): number => meaning?.rank ?? 0;
  const varies = labelled.some((column) => varietyOf(column) > 1);
  const [best, ...others] = labelled
    .filter((column) => rankOf(column) < VAGUE_RANK || !varies || varietyOf(column) > 1)
    .sort((a, b) => rankOf(a) - rankOf(b)) as [Column, ...Column[]];
  return [best, ...others.filter((other) => rankOf(other) === rankOf(best) && !agree(best, other))];
}

/** Finds the peer among columns that hold no other field. */
export function choosePeer(columns: Column[], agent: Column | undefined): PeerChoice {
  const holding = columns.filter(holdsAddresses);
  const clients = holding.filter((column) => !isServers(column) && !isClientWritten(column.label ?? ""));
  const labelled = clients.filter(({ meaning }) => meaning?.field === "ip");
  const plain = clients.filter((column) => column.meaning?.field !== "forwarded" && !looksForwarded(column));
  // Beside a column with no label, a label may be a client's own text.
  if (
    labelled.length > 0 &&
    plain.every(({ label, isInJson }) => label && isInJson === labelled[0]?.isInJson)
  )
    return chooseLabelled(labelled);
  if (plain.length > 0) return choosePlain(plain, agent);
  const hostNames = columns.filter((column) => mostly(column, looksLikeHostName));
  const named = hostNames.find(({ meaning }) => meaning?.field === "ip");
  // Where a proxy's log has only the forwarded list, its last address is the one that the proxy saw.
  const lists = holding.filter(
    (column) =>
      (column.meaning?.field === "forwarded" || clients.includes(column)) &&
      2 * presentIn(column).length > column.values.length,
  );
  const varied = hostNames.find((column) => !column.label && new Set(column.values).size > FEW);
  const only = named ?? lists[0] ?? varied;
  return only ? [only] : [];
}

/** Where a known format has one of several addresses as its peer, the last is usual. */
export function choosePeerInLead(lead: Column[]): Column | undefined {
  const first = lead.findIndex(holdsAddresses);
  const end = lead.findIndex((column, position) => position > first && !holdsAddresses(column));
  const run = first < 0 ? [] : lead.slice(first, end < 0 ? undefined : end).reverse();
  const clients = run.filter((column) => !isServers(column) && column.meaning?.field !== "forwarded");
  return clients.find((column) => !looksForwarded(column)) ?? clients[0] ?? run[0];
}

function looksLikePeer(column: Column): boolean {
  return (
    !column.isInJson &&
    holdsAddresses(column) &&
    !isServers(column) &&
    !looksForwarded(column) &&
    varietyOf(column) > FEW
  );
}

/** Some sites log X-Forwarded-For in the peer's usual place, and the peer elsewhere. */
export function isHeaderBesidePeer(usual: Column, columns: Column[]): boolean {
  return looksForwarded(usual) && columns.some(looksLikePeer);
}

/** Others log their own address there, and the peer next. */
export function isServerBeforePeer(usual: Column, columns: Column[]): boolean {
  const next = columns.find(({ position }) => position === usual.position + 1);
  return varietyOf(usual) <= FEW && !isPrivate(usual) && next !== undefined && looksLikePeer(next);
}

export interface ForwardedContext {
  peer: Column;
  agent: Column | undefined;
  /** Then no other column is the referrer's, which a client could fill with an address. */
  hasReferrer: boolean;
}

/** The columns that may hold forwarded addresses, best first. In each line, the first that is filled counts. */
export function chooseForwarded(columns: Column[], { peer, agent, hasReferrer }: ForwardedContext): Column[] {
  const labelled = columns
    .filter(({ meaning }) => meaning?.field === "forwarded")
    .sort((a, b) => (a.meaning?.rank ?? 0) - (b.meaning?.rank ?? 0));
  if (labelled.length > 0) return labelled;
  const isTrailing = (column: Column): boolean =>
    hasReferrer && !column.isInJson && column.position > (agent?.position ?? Number.POSITIVE_INFINITY);
  const isSteady = (column: Column): boolean => {
    const agents = new Set(agent?.values.filter((_, row) => isPresent(column.values[row] ?? "")));
    return varietyOf(column) <= FEW && agents.size >= FEW * varietyOf(column) && !looksForwarded(column);
  };
  // A user name or a referrer is an address only in one client's lines, and a server's is never missing.
  const isLikeHeader = (column: Column): boolean => {
    if (column.meaning?.field === "ip")
      return column.meaning.rank >= CLIENT_RANK && column.meaning.rank < VAGUE_RANK;
    if (column.position < peer.position) return looksForwarded(column) || varietyOf(column) > FEW;
    return (
      isTrailing(column) ||
      varietyOf(column) > FEW ||
      agree(column, peer) ||
      (isPrivate(peer) && !looksForwarded(column) && column.position !== peer.position + 2)
    );
  };
  const isInternal = (column: Column): boolean =>
    !isPrivate(peer) &&
    !looksForwarded(column) &&
    column.values.every((value) => isPrivateAddress(lastAddressIn(value) ?? 0));
  const open = columns.filter((column) => !isServers(column) && !isClientWritten(column.label ?? ""));
  const filled = open.filter(
    (column) => holdsAddresses(column) && !isSteady(column) && !isInternal(column) && isLikeHeader(column),
  );
  const hasLists = (column: Column): number => Number(column.values.some((value) => value.includes(",")));
  const isCopy = (column: Column): number => Number(agree(column, peer) || isPrivate(column));
  return [
    ...filled.sort((a, b) => hasLists(b) - hasLists(a) || isCopy(a) - isCopy(b)),
    // A site may move behind a proxy after the sample.
    ...open.filter((column) => isTrailing(column) && !column.label && isBlank(column)),
  ];
}
