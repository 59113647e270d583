#!/usr/bin/env bash
# Cuts ICU's data down to its encodings and their names, and compresses it.
# usage: pack_converter_tables.sh LIBICUDATA.A OUTPUT
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
ar x --output "$scratch" "$1"
object=$(echo "$scratch"/icudt*_dat.o)
data=${object%_dat.o}.dat # icupkg takes the name of the package from that of the file.
objcopy -O binary --only-section .rodata "$object" "$data"

PATH=$PATH:/usr/sbin
icupkg --list "$data" >"$scratch/all.lst"
{
  grep -v -e '\.cnv$' -e '^cnvalias\.icu$' "$scratch/all.lst"
  # The large tables of EBCDIC, which no source can be in: its declaration must read as ASCII.
  grep -E '^ibm-(93[03579]|1364|1371|1388|139[09]|16684)_' "$scratch/all.lst"
} >"$scratch/unwanted.lst"
icupkg --remove "$scratch/unwanted.lst" "$data"
zstd -q -f --ultra -22 "$data" -o "$2"
