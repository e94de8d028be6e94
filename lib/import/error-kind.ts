// Whose fault an error is, from its text. A false outage would remove a real failure, and an error's text often quotes a
// prompt or a command's output. So only what an error opens with counts: a known class, or a provider's own words.
import { ERROR_CODE, isOutage, type ErrorKind } from "@/lib/study/error-kinds";
import { readLabel } from "./values";

/** The classes of Harbor, LiteLLM, the providers' clients and Python, without the `Error` or `Exception` that ends them. */
const CLASSES: [ErrorKind, string][] = [
  ["agent", "AgentTimeout NonZeroAgentExitCode AgentSafetyRefusal ContentPolicyViolation"],
  ["agent", "ContextWindowExceeded ContextLengthExceeded OutputTokenExceeded OutputLengthExceeded"],
  ["rate-limit", "RateLimit ApiRateLimit Throttling TooManyRequests"],
  ["quota", "ApiUsageLimit InsufficientQuota QuotaExceeded ServiceQuotaExceeded HostedQuotaExceeded"],
  ["refused-key", "Authentication AgentAuthentication PermissionDenied ApiKeyRejected MissingModelCredential"],
  ["server", "InternalServer ApiInternalServer Overloaded ApiOverloaded ServiceUnavailable BadGateway"],
  ["connection", "APIConnection ApiConnection ApiConnectionClosed ApiResponseStalled APITimeout NetworkConnection"],
  ["connection", "Connection ConnectionReset ConnectionRefused ConnectionAborted Connect RemoteProtocol"],
  ["sandbox", "EnvironmentStartTimeout AgentSetupTimeout SandboxBuildFailed SandboxLikelyOutOfMemory Healthcheck"],
  ["sandbox", "SSHAccess GKEExecStreamClosed GKEPodNotFound RuntimeRequest AddTestsDir DownloadVerifierDir"],
];
const KIND_OF_CLASS = new Map(
  CLASSES.flatMap(([kind, names]) => names.split(" ").map((name) => [name, kind] as const)),
);
const CLASS = /^(?:\w+\.)*(\w+)(?:Error|Exception)\b/;

/** What only passes on another's error, and so is read through. */
const WRAPPER = new RegExp(
  String.raw`^(?:${[
    String.raw`(?:\w+\.)*(?:Runtime|API|UnknownApi|APIStatus|HTTP|HTTPStatus|Client|Server|BadRequest|InvalidRequest|OpenAI|Anthropic)?(?:Error|Exception)(?::|\(| -)`,
    String.raw`(?:\w+\.)*RetryError\W+Future at \w+ state=finished raised`,
    String.raw`Timeout:(?= litellm)`,
    String.raw`(?:API|LLM|Internal|ACP) error(?: -\d+)?(?::| \|)`,
    String.raw`exceeded retry limit, last`,
  ].join("|")})[\s"']*`,
  "i",
);

/** A status is followed by nothing, by punctuation or by its reason, where "500 tests failed" goes on in words. */
const STATUS =
  /^(?:(?:HTTP(?: error)?|error code|(?:unexpected )?status(?: code)?|(?:client|server) error|request failed with status code):? '?)?([45]\d\d)(?=$|: | [-{(]| (?:too many|rate.?limit|resource.exhausted|unauthori[sz]ed|forbidden|payment|internal|bad |service un|unavailable|gateway|overloaded|(?:client|server) error))/i;
const KIND_OF_STATUS: Record<string, ErrorKind> = {
  401: "refused-key",
  402: "quota",
  403: "refused-key",
  429: "rate-limit",
};

const OVERFLOW =
  /(?:this model's )?maximum context length|context[ _](?:length|window)[ _]exceeded|(?:prompt|input) is too long|the prompt has \d+ tokens, but the model takes at most|(?:your input )?exceeds the (?:context window|available context size)|input token count.{0,20} exceeds the maximum|(?:codex )?ran out of room in the model's context/i;
const QUOTA =
  /quota exceeded|insufficient[ _](?:quota|credits|balance)|(?:you )?exceeded your current quota|(?:your )?credit balance is too low|you've hit your (?:usage )?limit|(?:claude ai )?usage limit reached|you have no credits remaining/i;

/** A phrase must end its clause, so that "Rate limit test failed" is none. */
const opening = (phrases: string): RegExp => new RegExp(String.raw`^(?:${phrases})(?=$|\s*[^\w\s'-]|\s-\s)`, "i");
const PHRASES: [ErrorKind, RegExp][] = [
  ["rate-limit", opening("rate.?limit(?:ed|.error|.exceeded|.reached(?: for .*)?)?|too many requests")],
  ["refused-key", opening("(?:invalid|incorrect).(?:x-)?api.key(?: provided)?|API key (?:is invalid|not valid)")],
  ["server", opening("internal server error|service unavailable|bad gateway|overloaded(?:_error)?")],
  ["server", opening("server error mid-response|selected model is at capacity")],
  ["connection", opening("connection (?:error|refused|aborted|reset(?: by peer)?|(?:closed|lost) mid-response)")],
  [
    "connection",
    opening(String.raw`stream (?:disconnected|closed) before completion|litellm\.Timeout|(?:read )?ECONNRESET`),
  ],
  ["sandbox", /^(?:docker compose command failed|sandbox (?:startup|creation) failed|sandbox failed to start)/i],
];

const HEAD_CHARS = 1000;

/** The first line, or a Python traceback's own last exception. */
function headOf(error: string): string {
  const text = error.trimStart();
  const raised =
    text.startsWith("Traceback (most recent call last)") && text.match(/^[\w.]+(?:Error|Exception)\b.*/gm)?.at(-1);
  // A program under test ends in these as readily as a harness does.
  if (raised && /^(?:\w+\.)*Connect/.test(raised)) return "";
  return (raised || text)
    .slice(0, HEAD_CHARS)
    .split(/[\r\n]|\\n/, 1)[0]!
    .trim();
}

function kindOfOpening(text: string): ErrorKind | undefined {
  const status = STATUS.exec(text)?.[1];
  if (status) return KIND_OF_STATUS[status] ?? (/^5(?:0[0234]|2\d)$/.test(status) ? "server" : "other");
  return KIND_OF_CLASS.get(CLASS.exec(text)?.[1] ?? "") ?? PHRASES.find(([, phrase]) => phrase.test(text))?.[0];
}

export function kindOfText(error: string): ErrorKind {
  const head = headOf(error);
  let text = head;
  while (WRAPPER.test(text)) text = text.replace(WRAPPER, "");
  const kind = kindOfOpening(text);
  if (kind === "agent" || kind === "sandbox") return kind;
  // Providers report these two under any status and class, so within a provider's error they count anywhere.
  const fromProvider = kind !== undefined || /^(?:\w+\.)*(?:BadRequest|InvalidRequest|API|ACP)/i.test(head);
  const says = (phrase: RegExp): boolean => (fromProvider ? phrase.test(text) : text.search(phrase) === 0);
  return says(OVERFLOW) ? "agent" : says(QUOTA) ? "quota" : (kind ?? "other");
}

/** The kind that the record states, or else the one that its error shows. */
export function errorKindOf(error: string | null, stated: unknown): ErrorKind | null {
  const kind = readLabel(stated)?.toLowerCase().replace(/[ _]/g, "-");
  if (kind && Object.hasOwn(ERROR_CODE, kind)) return kind as ErrorKind;
  return error === null ? null : kindOfText(error);
}

export const isOutageKind = (kind: ErrorKind): boolean => isOutage(ERROR_CODE[kind]);
