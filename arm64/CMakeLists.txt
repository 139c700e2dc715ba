# Built on every host, so that its encodings and its lowering are tested everywhere.
kiln_library(kiln_arm64 USES kiln_vasm)
