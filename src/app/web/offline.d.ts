// What `make site` puts before `site/offline.js`.

declare const VERSION: string;
declare const FILES: string[];
