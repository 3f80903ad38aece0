// A web worker, since the page's own content security policy lets it call no other address.
self.onmessage = async ({ data: address }) => {
  try {
    const answer = await fetch(`${address}/api/about`, { signal: AbortSignal.timeout(8000) });
    self.postMessage((await answer.json()).public_url === address);
  } catch {
    self.postMessage(false);
  }
};
