export declare const GENERATOR_API_VERSION = "generators.external-secrets.io/v1alpha1";
/** The kind of one of ESO's generator objects, such as "Password" or "ClusterGenerator". */
export type GeneratorKind = string & {
    readonly isGeneratorKind: true;
};
/** A generator as both engines and the command line take it. */
export interface DeclaredGenerator {
    /** The object that a `generatorRef` names. A ClusterGenerator has no namespace. */
    ref: {
        kind: GeneratorKind;
        name: string;
        namespace?: string;
    };
    /** What it makes, which for a ClusterGenerator is not the object's kind. */
    kind: string;
    /** Under ESO's field names. */
    spec: unknown;
    /** It is declared by `generate`, and is no object of the user's. */
    isInline?: boolean;
}
