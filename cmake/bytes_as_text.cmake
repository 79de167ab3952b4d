# Writes the bytes of the file FROM to the file TO, as a string literal of C++.
file(READ "${FROM}" digits HEX)
string(REGEX REPLACE ".." "\\\\x\\0" escaped "${digits}")
file(WRITE "${TO}" "\"${escaped}\"sv\n")
