// Package craton wraps the part of the C library that builds a recipe.
package craton

// #cgo pkg-config: craton
// #include <craton/craton.h>
// #include <stdlib.h>
import "C"

import (
	"fmt"
	"strings"
	"unsafe"
)

// Error is a failed call: one of the statuses in craton/base.h, and a line that names the cause.
type Error struct {
	Status  int
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorFrom(failure *C.craton_error) error {
	return &Error{Status: int(failure.status), Message: C.GoString(&failure.message[0])}
}

// Context holds memory and threads. Any number of goroutines may use one at once.
type Context struct{ handle *C.craton_context }

// NewContext makes a context with the default options. The caller closes it.
func NewContext() (*Context, error) {
	var context Context
	var failure C.craton_error
	if C.craton_context_create(nil, nil, &context.handle, &failure) != C.CRATON_OK {
		return nil, errorFrom(&failure)
	}
	return &context, nil
}

// Close releases the context. What it built stays valid.
func (c *Context) Close() {
	C.craton_context_release(c.handle)
	c.handle = nil
}

// Scene is a tree of meshes, lights and colliders.
type Scene struct{ handle *C.craton_scene }

// Build builds the recipe of a field, a terrain, a graph or a world. The caller closes the scene.
func (c *Context) Build(recipe string) (*Scene, error) {
	// C would stop at the zero, and read another file.
	if strings.ContainsRune(recipe, 0) {
		return nil, &Error{C.CRATON_ERROR_ARGUMENT, fmt.Sprintf("%q has a zero byte", recipe)}
	}
	path := C.CString(recipe)
	defer C.free(unsafe.Pointer(path))

	var scene Scene
	var failure C.craton_error
	if C.craton_recipe_build_file(c.handle, path, nil, &scene.handle, &failure) != C.CRATON_OK {
		return nil, errorFrom(&failure)
	}
	return &scene, nil
}

// GLB returns the scene as binary glTF, in Go's memory.
func (s *Scene) GLB() ([]byte, error) {
	var buffer *C.craton_buffer
	var failure C.craton_error
	if C.craton_scene_encode(s.handle, C.CRATON_MESH_FORMAT_GLB, nil, &buffer, &failure) != C.CRATON_OK {
		return nil, errorFrom(&failure)
	}
	defer C.craton_buffer_release(buffer)

	lent := unsafe.Slice((*byte)(C.craton_buffer_data(buffer)), C.craton_buffer_size(buffer))
	return append([]byte(nil), lent...), nil
}

// Close releases the scene.
func (s *Scene) Close() {
	C.craton_scene_release(s.handle)
	s.handle = nil
}
