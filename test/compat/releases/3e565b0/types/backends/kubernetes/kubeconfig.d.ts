import { type Tls } from "../net/http.js";
export declare const POD_TOKEN_FILE = "/var/run/secrets/kubernetes.io/serviceaccount/token";
export interface ClusterSource {
    /** A path, or the text itself. */
    kubeconfig?: string;
    context?: string;
}
export interface ExecPlugin {
    apiVersion?: string;
    command: string;
    args?: string[] | null;
    env?: {
        name: string;
        value: string;
    }[] | null;
    provideClusterInfo?: boolean;
}
export interface ClusterAddress {
    server: string;
    tls: Tls;
    proxyUrl?: string;
}
export interface ClusterAccess extends ClusterAddress {
    namespace?: string;
    token?: string;
    tokenFile?: string;
    exec?: ExecPlugin;
    headers?: Record<string, string | string[] | undefined>;
}
export declare const isKubeconfigText: (source: string) => boolean;
export declare function loadAccess(source: ClusterSource, podFolder?: string): ClusterAccess;
/** For a kubeconfig that comes out of a Secret, whose author must not gain the files or programs of this machine. */
export declare function loadUntrustedAccess(text: string): ClusterAccess;
/** Every context of the ambient kubeconfig that leads to `server`. */
export declare function ambientAccessTo(server: string): ClusterAccess[];
