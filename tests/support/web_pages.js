// Runs before an example page's own scripts. It stops the clock, so that a test steps the frames,
// and counts the WebGL buffers that are alive.
/* global window, WebGL2RenderingContext */
(() => {
  let now = 0;
  let waiting = [];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);

  window.passTime = (seconds) => (now += 1000 * seconds);
  window.drawFrame = (seconds = 0) => {
    window.passTime(seconds);
    const callbacks = waiting;
    waiting = [];
    for (const callback of callbacks) callback(now);
  };

  window.gpuBuffers = new Set();
  const gl = WebGL2RenderingContext.prototype;
  const { createBuffer, deleteBuffer } = gl;
  gl.createBuffer = function () {
    const buffer = createBuffer.call(this);
    window.gpuBuffers.add(buffer);
    return buffer;
  };
  gl.deleteBuffer = function (buffer) {
    window.gpuBuffers.delete(buffer);
    deleteBuffer.call(this, buffer);
  };
})();
