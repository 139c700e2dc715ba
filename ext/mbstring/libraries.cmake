target_link_libraries(kiln_ext PUBLIC ${CMAKE_DL_LIBS})
