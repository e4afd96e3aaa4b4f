import * as pulumi from "@pulumi/pulumi";

/** An Output that a preview shows as unknown where there is no value. */
export function outputOf<T>(value: Promise<T | undefined>): pulumi.Output<T> {
  const { unknown } = pulumi as unknown as { unknown: T };
  return pulumi.output(
    value.then(
      (known) => known ?? unknown,
      () => unknown,
    ),
  ) as pulumi.Output<T>;
}

/** Unlike the Output, this makes nothing depend on the resource, which for a component means on all its children. */
export const urnOf = ({ urn }: pulumi.Resource): Promise<string> => new Promise((resolve) => urn.apply(resolve));

/** `value`, once the resources are there. What uses it depends on them, and it is known at preview. */
export function after<T>(resources: pulumi.Resource[], value: pulumi.Output<T>): pulumi.Output<T> {
  return pulumi.all(resources.map(({ urn }) => urn)).apply(() => value);
}
