fn main() -> Result<(), pkg_config::Error> {
    let craton = pkg_config::Config::new()
        .atleast_version("0.1")
        .probe("craton")?;
    // So that the program finds a library that is outside the system's folders.
    if std::env::var_os("CARGO_CFG_UNIX").is_some() {
        for folder in craton.link_paths {
            println!("cargo::rustc-link-arg=-Wl,-rpath,{}", folder.display());
        }
    }
    Ok(())
}
