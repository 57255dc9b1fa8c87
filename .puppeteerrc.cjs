// The tests drive the system's Chromium, so installing never downloads a browser.
module.exports = { skipDownload: true };
