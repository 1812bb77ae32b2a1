# Stops, naming the package to install, unless the variable `found` is true.
function(collide_require found what package)
    if(NOT ${found})
        message(FATAL_ERROR "libcollide needs ${what}.\n"
                            "  On Debian or Ubuntu: sudo apt-get install ${package}\n" ${ARGN})
    endif()
endfunction()
