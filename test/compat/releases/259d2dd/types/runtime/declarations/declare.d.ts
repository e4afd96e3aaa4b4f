import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import type { StoreRef } from "../../core/schema/external-secret.js";
import type { DeclaredStore } from "../../core/schema/store.js";
import { type Child, Engine } from "../engines/engine.js";
import { type Declaration } from "./declared-input.js";
import { Store } from "./store.js";
export interface Declaring<S extends z.ZodType> {
    parent: pulumi.ComponentResource;
    name: string;
    label: string;
    /** Without one, each entry names its own, or makes its values. */
    store: Store | undefined;
    /** @default the store's */
    engine?: Engine;
    /** Stores that entries name by name. */
    otherStores?: Store[];
    form: unknown;
    /** Further fields, which are never shown, so that their being secret hides nothing else. */
    unshown?: object;
    schema: S;
}
export interface Around {
    resource: string;
    store: StoreRef | undefined;
    storeNamespace?: string;
    /** Every store in use, the main one first. */
    stores: DeclaredStore[];
}
export interface Making<S extends z.ZodType, T> {
    make(form: z.output<S>, around: Around): T;
    show(value: T): Declaration[];
}
export declare function declare<S extends z.ZodType, T>(declaring: Declaring<S>, { make, show }: Making<S, T>): {
    engine: Engine;
    child: Child<T>;
};
