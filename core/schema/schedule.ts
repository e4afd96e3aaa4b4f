// How the direct engine keeps its Secrets fresh between runs.
import * as z from "zod";
import { because, duration, durationMs, namespaceName, objectName, onFirstUse } from "./shapes.js";
import { podFields } from "./workload.js";

/** Undefined where cron's steps would be uneven, as they start anew each hour and each day. */
export function cronOf(every: string): string | undefined {
  const minutes = (durationMs(every) ?? 0) / 60_000;
  const divides = (part: number, whole: number): boolean => Number.isInteger(part) && part > 0 && whole % part === 0;
  if (minutes < 60) return divides(minutes, 60) ? `*/${minutes} * * * *` : undefined;
  return divides(minutes / 60, 24) ? `0 ${minutes === 1440 ? "0" : `*/${minutes / 60}`} * * *` : undefined;
}

export const scheduleSettings = onFirstUse(() =>
  z
    .strictObject({
      every: duration
        .refine(
          (every) => cronOf(every) !== undefined,
          because(
            "a CronJob cannot keep that pace",
            'Use whole minutes that divide an hour, or hours that divide a day, such as "10m" or "6h"',
          ),
        )
        .meta({ description: "The time from one run of the job to the next.", example: '"10m"' }),
      image: z
        .string()
        .regex(/^\S+$/, because("it is not an image's name", 'Write it as "registry.example.com/eso-sync:1.0.0"'))
        .meta({ description: "The image of `eso-sync`, of this release or a later one." }),
      namespace: namespaceName.meta({
        description: "Where the job runs. It must exist. Whoever may create pods there can act as the job.",
      }),
      placement: podFields.placement,
      resources: podFields.resources,
      podLabels: podFields.podLabels,
      podAnnotations: podFields.podAnnotations,
      imagePullSecrets: z.array(objectName).optional().meta({ description: "The Secrets to pull the image with." }),
      timeout: duration
        .optional()
        .meta({ description: "How long a deployment waits for the job's first run.", default: '"5m"' }),
    })
    .meta({ title: "Schedule" }),
);

export type ScheduleSettings = z.output<typeof scheduleSettings>;

/** The CronJob. Its service account and its record have the same name. */
export interface SchedulePlace {
  namespace: string;
  name: string;
}

/** As state has it. `settings` is a digest, for a plan that may not read the cluster. */
export interface StoredSchedule extends SchedulePlace {
  settings?: string;
}

export type Schedule = ScheduleSettings & SchedulePlace;
