add_subdirectory(code)
