import { expect, it } from "vitest";
import { stringify } from "yaml";
import { kubeconfigOf, putKv } from "../lab/clients.js";
import { newAccount, newNamespace, SECRET_RIGHTS, unique } from "../support/cluster.js";
import { Stack } from "../support/stack.js";

/** Older CLIs log every secret input unless it is a secret of the stack's config. Today's logs none. */
export function testDebugLog({ logsSecrets }: { logsSecrets: boolean }) {
  it.concurrent.each(["program", "config"])(
    "logs a kubeconfig from the %s only where Pulumi logs any secret",
    async (from) => {
      const [ns, stack, control] = [await newNamespace(), await Stack.create(), unique("control")];
      await putKv(`${ns}/v`, { a: "1" });
      const { token } = await newAccount(ns, SECRET_RIGHTS);
      const kubeconfig = `# <a & b>\n${stringify(JSON.parse(kubeconfigOf({ token })), { lineWidth: 0 })}`;
      if (from === "config") await stack.run(["config", "set", "--secret", "kubeconfig"], { input: kubeconfig });
      stack.use("secret-inputs.withKubeconfigText", { ns, kubeconfig, control });
      await stack.up("--debug", "--logtostderr", "--logflow", "-v=11");

      const placesOf = (text: string) => {
        const entries = stack.printed.split(/^(?=I\d{4} |\{"time"| *debug: | +pulumi:pulumi:Stack )/m);
        return [
          ...new Set(
            entries.flatMap((entry) => (entry.includes(text) ? (/\w+\.go|debug: \w+/.exec(entry)?.[0] ?? entry) : [])),
          ),
        ];
      };
      const allowed = placesOf(control);
      expect(allowed.length > 0).toBe(logsSecrets);
      expect(placesOf(token).filter((place) => from === "config" || !allowed.includes(place))).toEqual([]);
    },
  );
}
