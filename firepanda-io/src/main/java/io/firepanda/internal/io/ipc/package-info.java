/**
 * Arrow's IPC file and stream formats, and its vectors in memory. The metadata is Arrow's FlatBuffers; the buffers are decoded here, on the heap
 * and with checked access, so no offset from outside reaches a kernel or native memory.
 */
@NullMarked
package io.firepanda.internal.io.ipc;

import org.jspecify.annotations.NullMarked;
