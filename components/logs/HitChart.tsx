import type { ReactNode } from "react";
import type { Timeline, VerdictCounts } from "@/lib/audit/queries/timeline";
import { DAY, HOUR } from "@/lib/text/dates";
import { formatDay, formatMinute } from "@/lib/text/format";
import { countPerVerdict, VERDICT_LABELS, VERDICTS } from "@/lib/verify/verdicts";
import { ChartFrame } from "../ui/ChartFrame";
import { TONES } from "../ui/tones";
import { VERDICT_TONES, VerdictLabel } from "../verify/VerdictLabel";

const MOST_BARS = 180;

export function HitChart({ step, points }: Timeline): ReactNode {
  const [from = 0, until = 0] = [points[0], points.at(-1)].map((point) => Date.parse(point?.time ?? ""));
  const unit = step === "hour" ? HOUR : DAY;
  const format = step === "hour" ? formatMinute : formatDay;
  const stepsPerBar = Math.ceil(((until - from) / unit + 1) / MOST_BARS);
  const barOf = (time: number): number => Math.floor((time - from) / unit / stepsPerBar);
  const bars = Array.from({ length: barOf(until) + 1 }, countPerVerdict);
  for (const { time, verdicts } of points) {
    for (const verdict of VERDICTS)
      (bars[barOf(Date.parse(time))] as VerdictCounts)[verdict] += verdicts[verdict];
  }
  const highest = Math.max(...bars.map((bar) => VERDICTS.reduce((sum, verdict) => sum + bar[verdict], 0)));
  const width = 100 / bars.length;
  const label = `Claims per ${stepsPerBar > 1 ? `${stepsPerBar} ${step}s` : step}`;
  return (
    <figure className="space-y-2">
      <ChartFrame label={`${label}, by verdict`} from={format(from)} until={format(until)} highest={highest}>
        {bars.flatMap((bar, position) => {
          let top = 100;
          return VERDICTS.filter((verdict) => bar[verdict] > 0).map((verdict) => {
            const height = (100 * bar[verdict]) / highest;
            top -= height;
            return (
              <rect
                key={`${position} ${verdict}`}
                x={(position + 0.1) * width}
                y={top}
                width={0.8 * width}
                height={height}
                className={`fill-current ${TONES[VERDICT_TONES[verdict]].text}`}
              >
                <title>{`${format(from + position * stepsPerBar * unit)}: ${bar[verdict]} ${VERDICT_LABELS[verdict]}`}</title>
              </rect>
            );
          });
        })}
      </ChartFrame>
      <figcaption className="hint flex flex-wrap gap-x-4">
        {label}, from the bottom:
        {VERDICTS.filter((verdict) => bars.some((bar) => bar[verdict] > 0)).map((verdict) => (
          <VerdictLabel key={verdict} verdict={verdict} />
        ))}
      </figcaption>
    </figure>
  );
}
