export interface Hit {
  title: string;
  url: string;
  snippet: string;
}

/** The engines that need no key, whose results are read off their pages. */
export type ScrapedEngine = 'bing' | '360' | 'baidu';
