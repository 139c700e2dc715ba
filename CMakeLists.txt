cmake_minimum_required(VERSION 3.20)
project(Kiln VERSION 0.1.0 LANGUAGES C ASM)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
endif()
option(KILN_WERROR "Treat compiler warnings as errors" OFF)
option(KILN_MALLOC_HEAP "Route each request-heap block to malloc, for sanitizers and leak reports" OFF)
option(KILN_SANITIZE "Build with assertions, AddressSanitizer, UndefinedBehaviorSanitizer and the malloc heap" OFF)
option(KILN_SANITIZE_THREADS "Build with ThreadSanitizer and the malloc heap" OFF)

include(cmake/Compiler.cmake)
include(cmake/Layers.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(ext/Extensions.cmake)

# Each layer may use only those before it.
foreach(layer base vasm x64 arm64 vm ext profiling regions hhir jit host tests)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${layer}/CMakeLists.txt)
        add_subdirectory(${layer})
    endif()
endforeach()
add_subdirectory(packaging)
