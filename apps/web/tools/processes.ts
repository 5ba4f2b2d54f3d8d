import type { Browser } from '@playwright/test';

export async function processesOf(browser: Browser): Promise<{ type: string; id: number; cpuTime: number }[]> {
  const session = await browser.newBrowserCDPSession();
  return (await session.send('SystemInfo.getProcessInfo')).processInfo;
}

/** In seconds, of all the processes that the browser has now. */
export const cpuOf = async (browser: Browser) =>
  (await processesOf(browser)).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
