//! The part of the C ABI that this program uses. bindgen can write the rest from the headers.
#![allow(non_camel_case_types)]

use std::ffi::{c_char, c_void};

pub const CRATON_OK: i32 = 0;
pub const CRATON_MESH_FORMAT_GLB: i32 = 0;

#[repr(C)]
pub struct craton_context([u8; 0]);
#[repr(C)]
pub struct craton_scene([u8; 0]);
#[repr(C)]
pub struct craton_buffer([u8; 0]);

#[repr(C)]
pub struct craton_error {
    pub status: i32,
    pub system_code: i32,
    pub message: [u8; 1016],
}

extern "C" {
    pub fn craton_context_create(
        options: *const c_void,
        hooks: *const c_void,
        context: *mut *mut craton_context,
        error: *mut craton_error,
    ) -> i32;
    pub fn craton_context_release(context: *mut craton_context);

    pub fn craton_recipe_build_file(
        context: *mut craton_context,
        path: *const c_char,
        options: *const c_void,
        scene: *mut *mut craton_scene,
        error: *mut craton_error,
    ) -> i32;
    pub fn craton_scene_encode(
        scene: *const craton_scene,
        format: i32,
        options: *const c_void,
        bytes: *mut *mut craton_buffer,
        error: *mut craton_error,
    ) -> i32;
    pub fn craton_scene_release(scene: *mut craton_scene);

    pub fn craton_buffer_data(buffer: *const craton_buffer) -> *mut c_void;
    pub fn craton_buffer_size(buffer: *const craton_buffer) -> usize;
    pub fn craton_buffer_release(buffer: *mut craton_buffer);
}
