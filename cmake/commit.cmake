# cmake -DSOURCE=folder -DOUTPUT=file -P commit.cmake: writes the folder's git commit as a C++ string, empty if it has none.
execute_process(COMMAND git -C "${SOURCE}" describe --always --dirty --abbrev=12 --exclude *
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "\"${commit}\"\n") # This leaves alone a file that is right already.
