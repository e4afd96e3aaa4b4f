import * as z from "zod";
export declare const operatorSettings: z.ZodObject<{
    releaseName: z.ZodOptional<z.ZodString>;
    controller: z.ZodOptional<z.ZodObject<{
        extraVolumes: z.ZodOptional<z.ZodArray<z.ZodObject<{
            name: z.ZodString;
        }, z.core.$loose>>>;
        extraVolumeMounts: z.ZodOptional<z.ZodArray<z.ZodObject<{
            name: z.ZodString;
            mountPath: z.ZodString;
        }, z.core.$loose>>>;
        extraEnv: z.ZodOptional<z.ZodArray<z.ZodObject<{
            name: z.ZodString;
        }, z.core.$loose>>>;
        placement: z.ZodOptional<z.ZodObject<{
            nodeSelector: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
            tolerations: z.ZodOptional<z.ZodArray<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                operator: z.ZodOptional<z.ZodEnum<{
                    Exists: "Exists";
                    Equal: "Equal";
                }>>;
                value: z.ZodOptional<z.ZodString>;
                effect: z.ZodOptional<z.ZodEnum<{
                    NoSchedule: "NoSchedule";
                    PreferNoSchedule: "PreferNoSchedule";
                    NoExecute: "NoExecute";
                }>>;
                tolerationSeconds: z.ZodOptional<z.ZodInt>;
            }, z.core.$strict>>>;
            affinity: z.ZodOptional<z.ZodObject<{
                nodeAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
                podAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
                podAntiAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
            }, z.core.$strict>>;
            topologySpreadConstraints: z.ZodOptional<z.ZodArray<z.ZodObject<{
                maxSkew: z.ZodInt;
                topologyKey: z.ZodString;
                whenUnsatisfiable: z.ZodEnum<{
                    DoNotSchedule: "DoNotSchedule";
                    ScheduleAnyway: "ScheduleAnyway";
                }>;
                labelSelector: z.ZodOptional<z.ZodObject<{
                    matchLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
                    matchExpressions: z.ZodOptional<z.ZodArray<z.ZodObject<{
                        key: z.ZodString;
                        operator: z.ZodEnum<{
                            In: "In";
                            NotIn: "NotIn";
                            Exists: "Exists";
                            DoesNotExist: "DoesNotExist";
                        }>;
                        values: z.ZodOptional<z.ZodArray<z.ZodString>>;
                    }, z.core.$strict>>>;
                }, z.core.$strict>>;
                minDomains: z.ZodOptional<z.ZodInt>;
                matchLabelKeys: z.ZodOptional<z.ZodArray<z.ZodString>>;
                nodeAffinityPolicy: z.ZodOptional<z.ZodEnum<{
                    Ignore: "Ignore";
                    Honor: "Honor";
                }>>;
                nodeTaintsPolicy: z.ZodOptional<z.ZodEnum<{
                    Ignore: "Ignore";
                    Honor: "Honor";
                }>>;
            }, z.core.$strict>>>;
            priorityClassName: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>>;
        image: z.ZodOptional<z.ZodObject<{
            repository: z.ZodOptional<z.ZodString>;
            tag: z.ZodOptional<z.ZodString>;
            digest: z.ZodOptional<z.ZodString>;
            pullPolicy: z.ZodOptional<z.ZodEnum<{
                Always: "Always";
                IfNotPresent: "IfNotPresent";
                Never: "Never";
            }>>;
            pullSecrets: z.ZodOptional<z.ZodArray<z.ZodString>>;
        }, z.core.$strict>>;
        replicas: z.ZodOptional<z.ZodInt>;
        resources: z.ZodOptional<z.ZodObject<{
            requests: z.ZodOptional<z.ZodType<Record<string, string | number>, Record<string, string | number>, z.core.$ZodTypeInternals<Record<string, string | number>, Record<string, string | number>>>>;
            limits: z.ZodOptional<z.ZodType<Record<string, string | number>, Record<string, string | number>, z.core.$ZodTypeInternals<Record<string, string | number>, Record<string, string | number>>>>;
        }, z.core.$strict>>;
        podLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        podAnnotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    }, z.core.$strict>>;
    webhook: z.ZodOptional<z.ZodObject<{
        extraVolumes: z.ZodOptional<z.ZodArray<z.ZodObject<{
            name: z.ZodString;
        }, z.core.$loose>>>;
        extraVolumeMounts: z.ZodOptional<z.ZodArray<z.ZodObject<{
            name: z.ZodString;
            mountPath: z.ZodString;
        }, z.core.$loose>>>;
        extraEnv: z.ZodOptional<z.ZodArray<z.ZodObject<{
            name: z.ZodString;
        }, z.core.$loose>>>;
        placement: z.ZodOptional<z.ZodObject<{
            nodeSelector: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
            tolerations: z.ZodOptional<z.ZodArray<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                operator: z.ZodOptional<z.ZodEnum<{
                    Exists: "Exists";
                    Equal: "Equal";
                }>>;
                value: z.ZodOptional<z.ZodString>;
                effect: z.ZodOptional<z.ZodEnum<{
                    NoSchedule: "NoSchedule";
                    PreferNoSchedule: "PreferNoSchedule";
                    NoExecute: "NoExecute";
                }>>;
                tolerationSeconds: z.ZodOptional<z.ZodInt>;
            }, z.core.$strict>>>;
            affinity: z.ZodOptional<z.ZodObject<{
                nodeAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
                podAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
                podAntiAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
            }, z.core.$strict>>;
            topologySpreadConstraints: z.ZodOptional<z.ZodArray<z.ZodObject<{
                maxSkew: z.ZodInt;
                topologyKey: z.ZodString;
                whenUnsatisfiable: z.ZodEnum<{
                    DoNotSchedule: "DoNotSchedule";
                    ScheduleAnyway: "ScheduleAnyway";
                }>;
                labelSelector: z.ZodOptional<z.ZodObject<{
                    matchLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
                    matchExpressions: z.ZodOptional<z.ZodArray<z.ZodObject<{
                        key: z.ZodString;
                        operator: z.ZodEnum<{
                            In: "In";
                            NotIn: "NotIn";
                            Exists: "Exists";
                            DoesNotExist: "DoesNotExist";
                        }>;
                        values: z.ZodOptional<z.ZodArray<z.ZodString>>;
                    }, z.core.$strict>>>;
                }, z.core.$strict>>;
                minDomains: z.ZodOptional<z.ZodInt>;
                matchLabelKeys: z.ZodOptional<z.ZodArray<z.ZodString>>;
                nodeAffinityPolicy: z.ZodOptional<z.ZodEnum<{
                    Ignore: "Ignore";
                    Honor: "Honor";
                }>>;
                nodeTaintsPolicy: z.ZodOptional<z.ZodEnum<{
                    Ignore: "Ignore";
                    Honor: "Honor";
                }>>;
            }, z.core.$strict>>>;
            priorityClassName: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>>;
        image: z.ZodOptional<z.ZodObject<{
            repository: z.ZodOptional<z.ZodString>;
            tag: z.ZodOptional<z.ZodString>;
            digest: z.ZodOptional<z.ZodString>;
            pullPolicy: z.ZodOptional<z.ZodEnum<{
                Always: "Always";
                IfNotPresent: "IfNotPresent";
                Never: "Never";
            }>>;
            pullSecrets: z.ZodOptional<z.ZodArray<z.ZodString>>;
        }, z.core.$strict>>;
        replicas: z.ZodOptional<z.ZodInt>;
        resources: z.ZodOptional<z.ZodObject<{
            requests: z.ZodOptional<z.ZodType<Record<string, string | number>, Record<string, string | number>, z.core.$ZodTypeInternals<Record<string, string | number>, Record<string, string | number>>>>;
            limits: z.ZodOptional<z.ZodType<Record<string, string | number>, Record<string, string | number>, z.core.$ZodTypeInternals<Record<string, string | number>, Record<string, string | number>>>>;
        }, z.core.$strict>>;
        podLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        podAnnotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    }, z.core.$strict>>;
    certController: z.ZodOptional<z.ZodObject<{
        extraVolumes: z.ZodOptional<z.ZodArray<z.ZodObject<{
            name: z.ZodString;
        }, z.core.$loose>>>;
        extraVolumeMounts: z.ZodOptional<z.ZodArray<z.ZodObject<{
            name: z.ZodString;
            mountPath: z.ZodString;
        }, z.core.$loose>>>;
        extraEnv: z.ZodOptional<z.ZodArray<z.ZodObject<{
            name: z.ZodString;
        }, z.core.$loose>>>;
        placement: z.ZodOptional<z.ZodObject<{
            nodeSelector: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
            tolerations: z.ZodOptional<z.ZodArray<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                operator: z.ZodOptional<z.ZodEnum<{
                    Exists: "Exists";
                    Equal: "Equal";
                }>>;
                value: z.ZodOptional<z.ZodString>;
                effect: z.ZodOptional<z.ZodEnum<{
                    NoSchedule: "NoSchedule";
                    PreferNoSchedule: "PreferNoSchedule";
                    NoExecute: "NoExecute";
                }>>;
                tolerationSeconds: z.ZodOptional<z.ZodInt>;
            }, z.core.$strict>>>;
            affinity: z.ZodOptional<z.ZodObject<{
                nodeAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
                podAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
                podAntiAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
            }, z.core.$strict>>;
            topologySpreadConstraints: z.ZodOptional<z.ZodArray<z.ZodObject<{
                maxSkew: z.ZodInt;
                topologyKey: z.ZodString;
                whenUnsatisfiable: z.ZodEnum<{
                    DoNotSchedule: "DoNotSchedule";
                    ScheduleAnyway: "ScheduleAnyway";
                }>;
                labelSelector: z.ZodOptional<z.ZodObject<{
                    matchLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
                    matchExpressions: z.ZodOptional<z.ZodArray<z.ZodObject<{
                        key: z.ZodString;
                        operator: z.ZodEnum<{
                            In: "In";
                            NotIn: "NotIn";
                            Exists: "Exists";
                            DoesNotExist: "DoesNotExist";
                        }>;
                        values: z.ZodOptional<z.ZodArray<z.ZodString>>;
                    }, z.core.$strict>>>;
                }, z.core.$strict>>;
                minDomains: z.ZodOptional<z.ZodInt>;
                matchLabelKeys: z.ZodOptional<z.ZodArray<z.ZodString>>;
                nodeAffinityPolicy: z.ZodOptional<z.ZodEnum<{
                    Ignore: "Ignore";
                    Honor: "Honor";
                }>>;
                nodeTaintsPolicy: z.ZodOptional<z.ZodEnum<{
                    Ignore: "Ignore";
                    Honor: "Honor";
                }>>;
            }, z.core.$strict>>>;
            priorityClassName: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>>;
        image: z.ZodOptional<z.ZodObject<{
            repository: z.ZodOptional<z.ZodString>;
            tag: z.ZodOptional<z.ZodString>;
            digest: z.ZodOptional<z.ZodString>;
            pullPolicy: z.ZodOptional<z.ZodEnum<{
                Always: "Always";
                IfNotPresent: "IfNotPresent";
                Never: "Never";
            }>>;
            pullSecrets: z.ZodOptional<z.ZodArray<z.ZodString>>;
        }, z.core.$strict>>;
        replicas: z.ZodOptional<z.ZodInt>;
        resources: z.ZodOptional<z.ZodObject<{
            requests: z.ZodOptional<z.ZodType<Record<string, string | number>, Record<string, string | number>, z.core.$ZodTypeInternals<Record<string, string | number>, Record<string, string | number>>>>;
            limits: z.ZodOptional<z.ZodType<Record<string, string | number>, Record<string, string | number>, z.core.$ZodTypeInternals<Record<string, string | number>, Record<string, string | number>>>>;
        }, z.core.$strict>>;
        podLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        podAnnotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    }, z.core.$strict>>;
    concurrency: z.ZodOptional<z.ZodInt>;
    istio: z.ZodOptional<z.ZodBoolean>;
    trustedProfileToken: z.ZodOptional<z.ZodBoolean>;
    keepCrds: z.ZodOptional<z.ZodBoolean>;
    reloader: z.ZodOptional<z.ZodUnion<readonly [z.ZodObject<{
        watchGlobally: z.ZodOptional<z.ZodBoolean>;
        ignoreNamespaces: z.ZodOptional<z.ZodArray<z.ZodString>>;
        namespaceSelector: z.ZodOptional<z.ZodString>;
        resourceLabelSelector: z.ZodOptional<z.ZodString>;
        ignoreSecrets: z.ZodOptional<z.ZodBoolean>;
        ignoreConfigMaps: z.ZodOptional<z.ZodBoolean>;
        ignoreJobs: z.ZodOptional<z.ZodBoolean>;
        ignoreCronJobs: z.ZodOptional<z.ZodBoolean>;
        reloadStrategy: z.ZodOptional<z.ZodEnum<{
            default: "default";
            annotations: "annotations";
            "env-vars": "env-vars";
        }>>;
        logFormat: z.ZodOptional<z.ZodEnum<{
            text: "text";
            json: "json";
        }>>;
        isOpenshift: z.ZodOptional<z.ZodBoolean>;
        isArgoRollouts: z.ZodOptional<z.ZodBoolean>;
        reloadOnCreate: z.ZodOptional<z.ZodBoolean>;
        syncAfterRestart: z.ZodOptional<z.ZodBoolean>;
        podMonitor: z.ZodOptional<z.ZodBoolean>;
        chart: z.ZodOptional<z.ZodObject<{
            source: z.ZodOptional<z.ZodString>;
            name: z.ZodOptional<z.ZodString>;
            version: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>>;
        values: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
        placement: z.ZodOptional<z.ZodObject<{
            nodeSelector: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
            tolerations: z.ZodOptional<z.ZodArray<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                operator: z.ZodOptional<z.ZodEnum<{
                    Exists: "Exists";
                    Equal: "Equal";
                }>>;
                value: z.ZodOptional<z.ZodString>;
                effect: z.ZodOptional<z.ZodEnum<{
                    NoSchedule: "NoSchedule";
                    PreferNoSchedule: "PreferNoSchedule";
                    NoExecute: "NoExecute";
                }>>;
                tolerationSeconds: z.ZodOptional<z.ZodInt>;
            }, z.core.$strict>>>;
            affinity: z.ZodOptional<z.ZodObject<{
                nodeAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
                podAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
                podAntiAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
            }, z.core.$strict>>;
            topologySpreadConstraints: z.ZodOptional<z.ZodArray<z.ZodObject<{
                maxSkew: z.ZodInt;
                topologyKey: z.ZodString;
                whenUnsatisfiable: z.ZodEnum<{
                    DoNotSchedule: "DoNotSchedule";
                    ScheduleAnyway: "ScheduleAnyway";
                }>;
                labelSelector: z.ZodOptional<z.ZodObject<{
                    matchLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
                    matchExpressions: z.ZodOptional<z.ZodArray<z.ZodObject<{
                        key: z.ZodString;
                        operator: z.ZodEnum<{
                            In: "In";
                            NotIn: "NotIn";
                            Exists: "Exists";
                            DoesNotExist: "DoesNotExist";
                        }>;
                        values: z.ZodOptional<z.ZodArray<z.ZodString>>;
                    }, z.core.$strict>>>;
                }, z.core.$strict>>;
                minDomains: z.ZodOptional<z.ZodInt>;
                matchLabelKeys: z.ZodOptional<z.ZodArray<z.ZodString>>;
                nodeAffinityPolicy: z.ZodOptional<z.ZodEnum<{
                    Ignore: "Ignore";
                    Honor: "Honor";
                }>>;
                nodeTaintsPolicy: z.ZodOptional<z.ZodEnum<{
                    Ignore: "Ignore";
                    Honor: "Honor";
                }>>;
            }, z.core.$strict>>>;
            priorityClassName: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>>;
        image: z.ZodOptional<z.ZodObject<{
            repository: z.ZodOptional<z.ZodString>;
            tag: z.ZodOptional<z.ZodString>;
            digest: z.ZodOptional<z.ZodString>;
            pullPolicy: z.ZodOptional<z.ZodEnum<{
                Always: "Always";
                IfNotPresent: "IfNotPresent";
                Never: "Never";
            }>>;
            pullSecrets: z.ZodOptional<z.ZodArray<z.ZodString>>;
        }, z.core.$strict>>;
        replicas: z.ZodOptional<z.ZodInt>;
        resources: z.ZodOptional<z.ZodObject<{
            requests: z.ZodOptional<z.ZodType<Record<string, string | number>, Record<string, string | number>, z.core.$ZodTypeInternals<Record<string, string | number>, Record<string, string | number>>>>;
            limits: z.ZodOptional<z.ZodType<Record<string, string | number>, Record<string, string | number>, z.core.$ZodTypeInternals<Record<string, string | number>, Record<string, string | number>>>>;
        }, z.core.$strict>>;
        podLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        podAnnotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    }, z.core.$strict>, z.ZodBoolean]>>;
    chart: z.ZodOptional<z.ZodObject<{
        source: z.ZodOptional<z.ZodString>;
        name: z.ZodOptional<z.ZodString>;
        version: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    values: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
    extraVolumes: z.ZodOptional<z.ZodArray<z.ZodObject<{
        name: z.ZodString;
    }, z.core.$loose>>>;
    extraVolumeMounts: z.ZodOptional<z.ZodArray<z.ZodObject<{
        name: z.ZodString;
        mountPath: z.ZodString;
    }, z.core.$loose>>>;
    extraEnv: z.ZodOptional<z.ZodArray<z.ZodObject<{
        name: z.ZodString;
    }, z.core.$loose>>>;
    placement: z.ZodOptional<z.ZodObject<{
        nodeSelector: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        tolerations: z.ZodOptional<z.ZodArray<z.ZodObject<{
            key: z.ZodOptional<z.ZodString>;
            operator: z.ZodOptional<z.ZodEnum<{
                Exists: "Exists";
                Equal: "Equal";
            }>>;
            value: z.ZodOptional<z.ZodString>;
            effect: z.ZodOptional<z.ZodEnum<{
                NoSchedule: "NoSchedule";
                PreferNoSchedule: "PreferNoSchedule";
                NoExecute: "NoExecute";
            }>>;
            tolerationSeconds: z.ZodOptional<z.ZodInt>;
        }, z.core.$strict>>>;
        affinity: z.ZodOptional<z.ZodObject<{
            nodeAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
            podAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
            podAntiAffinity: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
        }, z.core.$strict>>;
        topologySpreadConstraints: z.ZodOptional<z.ZodArray<z.ZodObject<{
            maxSkew: z.ZodInt;
            topologyKey: z.ZodString;
            whenUnsatisfiable: z.ZodEnum<{
                DoNotSchedule: "DoNotSchedule";
                ScheduleAnyway: "ScheduleAnyway";
            }>;
            labelSelector: z.ZodOptional<z.ZodObject<{
                matchLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
                matchExpressions: z.ZodOptional<z.ZodArray<z.ZodObject<{
                    key: z.ZodString;
                    operator: z.ZodEnum<{
                        In: "In";
                        NotIn: "NotIn";
                        Exists: "Exists";
                        DoesNotExist: "DoesNotExist";
                    }>;
                    values: z.ZodOptional<z.ZodArray<z.ZodString>>;
                }, z.core.$strict>>>;
            }, z.core.$strict>>;
            minDomains: z.ZodOptional<z.ZodInt>;
            matchLabelKeys: z.ZodOptional<z.ZodArray<z.ZodString>>;
            nodeAffinityPolicy: z.ZodOptional<z.ZodEnum<{
                Ignore: "Ignore";
                Honor: "Honor";
            }>>;
            nodeTaintsPolicy: z.ZodOptional<z.ZodEnum<{
                Ignore: "Ignore";
                Honor: "Honor";
            }>>;
        }, z.core.$strict>>>;
        priorityClassName: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    image: z.ZodOptional<z.ZodObject<{
        repository: z.ZodOptional<z.ZodString>;
        tag: z.ZodOptional<z.ZodString>;
        digest: z.ZodOptional<z.ZodString>;
        pullPolicy: z.ZodOptional<z.ZodEnum<{
            Always: "Always";
            IfNotPresent: "IfNotPresent";
            Never: "Never";
        }>>;
        pullSecrets: z.ZodOptional<z.ZodArray<z.ZodString>>;
    }, z.core.$strict>>;
    replicas: z.ZodOptional<z.ZodInt>;
    resources: z.ZodOptional<z.ZodObject<{
        requests: z.ZodOptional<z.ZodType<Record<string, string | number>, Record<string, string | number>, z.core.$ZodTypeInternals<Record<string, string | number>, Record<string, string | number>>>>;
        limits: z.ZodOptional<z.ZodType<Record<string, string | number>, Record<string, string | number>, z.core.$ZodTypeInternals<Record<string, string | number>, Record<string, string | number>>>>;
    }, z.core.$strict>>;
    podLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    podAnnotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    install: z.ZodOptional<z.ZodBoolean>;
    createNamespace: z.ZodOptional<z.ZodBoolean>;
    timeout: z.ZodDefault<z.ZodString>;
    render: z.ZodOptional<z.ZodObject<{
        directory: z.ZodString;
        tool: z.ZodEnum<{
            flux: "flux";
            argocd: "argocd";
        }>;
        toolNamespace: z.ZodOptional<z.ZodString>;
        repositoryPath: z.ZodOptional<z.ZodString>;
        sourceName: z.ZodOptional<z.ZodString>;
        project: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    namespace: z.ZodDefault<z.ZodString>;
    scopedNamespace: z.ZodOptional<z.ZodString>;
    controllerClass: z.ZodOptional<z.ZodString>;
    clusterUrl: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
export type OperatorSettings = z.output<typeof operatorSettings>;
