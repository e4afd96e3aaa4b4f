/** Pulumi shows what a dynamic provider prints. It hides a plugin's output, so the plugin sets another way. */
export const notices = { show: async (text: string): Promise<void> => console.log(text) };
