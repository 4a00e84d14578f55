# Finds a header-only library without changing the machine. It tries, in order: the installed
# headers; Debian's or Ubuntu's package, unpacked into the build folder; upstream at a fixed commit.

include(FetchContent)

set(CRATON_UNPACKED "${CMAKE_CURRENT_BINARY_DIR}/debian")
set(CRATON_DOWNLOADS "$ENV{CRATON_DOWNLOADS}" CACHE PATH
    "A folder that keeps downloaded packages for other builds")

function(craton_download_debian_package package folder)
    message(STATUS "Downloading ${package}")

    # Private lists and cache: no root is needed. An empty parts folder would drop proxy settings,
    # so the system's configuration is read, without its hooks that clean the system's own cache.
    set(state "${CRATON_UNPACKED}/apt")
    file(MAKE_DIRECTORY "${state}/lists/partial" "${state}/cache")
    file(WRITE "${state}/apt.conf"
        "#clear APT::Update::Pre-Invoke;\n"
        "#clear APT::Update::Post-Invoke;\n"
        "#clear APT::Update::Post-Invoke-Success;\n"
        "Dir::State::Lists \"${state}/lists\";\n"
        "Dir::Cache \"${state}/cache\";\n"
        "Acquire::Languages \"none\";\n")
    set(apt "${CRATON_APT_GET}" -qq -c "${state}/apt.conf")
    set(quietly WORKING_DIRECTORY "${state}" TIMEOUT 300 OUTPUT_QUIET ERROR_VARIABLE complaint)

    get_property(updated GLOBAL PROPERTY craton_apt_updated)
    if(NOT updated)
        execute_process(COMMAND ${apt} update ${quietly})
        set_property(GLOBAL PROPERTY craton_apt_updated ON)
    endif()
    execute_process(COMMAND ${apt} download ${package} ${quietly})
    file(GLOB archives "${state}/${package}_*.deb")
    if(NOT archives)
        message(STATUS "Could not download ${package}: ${complaint}")
    endif()

    # Another build may be reading the folder, so an archive appears there whole.
    file(MAKE_DIRECTORY "${folder}")
    string(MD5 this_build "${state}")
    foreach(archive IN LISTS archives)
        get_filename_component(name "${archive}" NAME)
        execute_process(COMMAND "${CMAKE_COMMAND}" -E copy "${archive}" "${folder}/${this_build}")
        file(RENAME "${folder}/${this_build}" "${folder}/${name}")
    endforeach()
endfunction()

function(craton_unpack_debian_package package)
    find_program(CRATON_APT_GET apt-get)
    find_program(CRATON_DPKG dpkg)
    if(NOT CRATON_APT_GET OR NOT CRATON_DPKG)
        return()
    endif()
    set(folder "${CRATON_DOWNLOADS}")
    if(NOT folder)
        set(folder "${CRATON_UNPACKED}/downloads")
    endif()
    file(GLOB archives "${folder}/${package}_*.deb")
    if(NOT archives)
        craton_download_debian_package(${package} "${folder}")
        file(GLOB archives "${folder}/${package}_*.deb")
    endif()
    foreach(archive IN LISTS archives)
        execute_process(COMMAND "${CRATON_DPKG}" -x "${archive}" "${CRATON_UNPACKED}")
    endforeach()
endfunction()

# Defines the target craton_<name>, and CRATON_<name>_LICENSE if the licence's text is at hand.
function(craton_find_header_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;DEBIAN;GIT;COMMIT" "")
    set(found CRATON_${name}_INCLUDE_DIR)
    set(search ${found} NAMES ${arg_HEADER} PATH_SUFFIXES include ${name} include/${name})
    set(only_there NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)

    find_path(${search} NO_CMAKE_FIND_ROOT_PATH)
    if(CMAKE_CROSSCOMPILING)
        find_path(${search} PATHS /usr /usr/local ${only_there})
    endif()
    if(NOT ${found})
        craton_unpack_debian_package(${arg_DEBIAN})
        find_path(${search} PATHS "${CRATON_UNPACKED}/usr" ${only_there})
    endif()
    if(NOT ${found})
        # FetchContent ends the run when it fails, so the way out is said first.
        message(NOTICE "Craton needs ${arg_HEADER} and is fetching it from ${arg_GIT}. If that "
            "fails, install ${name} (${arg_DEBIAN} on Debian and Ubuntu) or set ${found}.")
        # Under a name of our own, since a parent project may fetch another version.
        FetchContent_Declare(craton_${name} GIT_REPOSITORY ${arg_GIT} GIT_TAG ${arg_COMMIT}
            SOURCE_SUBDIR headers-only)
        FetchContent_MakeAvailable(craton_${name})
        find_path(${search} PATHS "${craton_${name}_SOURCE_DIR}" ${only_there} REQUIRED)
    endif()

    add_library(craton_${name} INTERFACE)
    if(CMAKE_CROSSCOMPILING)
        # The folder may hold the host's C library too, which must not be seen.
        get_filename_component(inner "${arg_HEADER}" DIRECTORY)
        set(alone "${CMAKE_CURRENT_BINARY_DIR}/headers/${name}")
        if(inner)
            file(COPY "${${found}}/${inner}" DESTINATION "${alone}")
        else()
            file(COPY "${${found}}/${arg_HEADER}" DESTINATION "${alone}")
        endif()
        target_include_directories(craton_${name} SYSTEM INTERFACE "${alone}")
    else()
        target_include_directories(craton_${name} SYSTEM INTERFACE "${${found}}")
    endif()

    string(REGEX REPLACE "/include(/${name})?/?$" "" prefix "${${found}}")
    find_file(CRATON_${name}_LICENSE NAMES copyright LICENSE ${only_there} PATHS
        "${prefix}/share/doc/${arg_DEBIAN}" "${prefix}/share/licenses/${name}"
        "${prefix}/share/licenses/${name}-devel" "${prefix}/opt/${name}" "${prefix}")
endfunction()
