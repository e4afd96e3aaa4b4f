import * as z from "zod";
declare const schema: z.ZodObject<{
    data: z.ZodArray<z.ZodObject<{
        key: z.ZodString;
        value: z.ZodString;
        version: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
}, z.core.$strict>;
export type FakeConfig = z.output<typeof schema>;
export declare const fake: {
    schema: z.ZodObject<{
        data: z.ZodArray<z.ZodObject<{
            key: z.ZodString;
            value: z.ZodString;
            version: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>>;
    }, z.core.$strict>;
    connect: (config: {
        data: {
            key: string;
            value: string;
            version?: string | undefined;
        }[];
    }) => Promise<import("../backend.js").Reader>;
};
export {};
