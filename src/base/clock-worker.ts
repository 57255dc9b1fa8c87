addEventListener('message', ({ data, ports: [reply] }: MessageEvent<number>) => {
  setTimeout(() => reply.postMessage(null), data);
});
