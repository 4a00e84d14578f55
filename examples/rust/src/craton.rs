//! Safe wrappers. Each owns one reference to its handle, and drops it. They need no lifetimes,
//! since the library's objects keep their context alive.

use crate::ffi::*;
use std::ffi::{CStr, CString};
use std::ops::Deref;
use std::path::Path;
use std::ptr::{null, null_mut};
use std::{fmt, slice};

#[derive(Debug)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Makes a call that gives a new handle or an error.
fn create<T>(call: impl FnOnce(&mut *mut T, &mut craton_error) -> i32) -> Result<*mut T, Error> {
    let mut handle = null_mut();
    let mut error = craton_error {
        status: CRATON_OK,
        system_code: 0,
        message: [0; 1016],
    };
    if call(&mut handle, &mut error) == CRATON_OK {
        return Ok(handle);
    }
    let message = CStr::from_bytes_until_nul(&error.message).unwrap_or_default();
    Err(Error(message.to_string_lossy().into_owned()))
}

/// Memory and threads for all that is built with it.
pub struct Context(*mut craton_context);

// SAFETY: any number of threads may use one context at once.
unsafe impl Send for Context {}
unsafe impl Sync for Context {}

impl Context {
    pub fn new() -> Result<Self, Error> {
        // SAFETY: null options and hooks mean the defaults.
        create(|out, error| unsafe { craton_context_create(null(), null(), out, error) }).map(Self)
    }

    /// Builds the recipe of a field, a terrain, a graph or a world.
    pub fn build(&self, recipe: &Path) -> Result<Scene, Error> {
        let path = recipe
            .to_str()
            .and_then(|text| CString::new(text).ok())
            .ok_or_else(|| Error(format!("{recipe:?} is not UTF-8, or has a zero byte")))?;
        // SAFETY: the context and the path outlive the call.
        create(|out, error| unsafe {
            craton_recipe_build_file(self.0, path.as_ptr(), null(), out, error)
        })
        .map(Scene)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        unsafe { craton_context_release(self.0) }
    }
}

pub struct Scene(*mut craton_scene);

impl Scene {
    pub fn to_glb(&self) -> Result<Buffer, Error> {
        // SAFETY: the scene outlives the call, which only reads it.
        create(|out, error| unsafe {
            craton_scene_encode(self.0, CRATON_MESH_FORMAT_GLB, null(), out, error)
        })
        .map(Buffer)
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        unsafe { craton_scene_release(self.0) }
    }
}

/// The library's own bytes, read as a slice with no copy.
pub struct Buffer(*mut craton_buffer);

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: a buffer's bytes never move, and nobody else holds this one.
        unsafe {
            slice::from_raw_parts(
                craton_buffer_data(self.0).cast(),
                craton_buffer_size(self.0),
            )
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        unsafe { craton_buffer_release(self.0) }
    }
}
