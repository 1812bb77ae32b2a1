# Makes the benchmarks' lines into a Markdown table, and exits 1 if `check` is set and a target is
# missed. A line's fields are: name, nanoseconds, figure, unit, target, checksum.

function rounded(number) {
    return number == "" ? "" : sprintf(number >= 999.5 && number < 1e9 ? "%.0f" : "%.3g", number)
}

function row(name, ns, figure, target, checksum) {
    printf "| %-52s | %9s | %-22s | %-14s | %-12s |\n", name, ns, figure, target, checksum
    fflush()
}

BEGIN { FS = "\t" }

# Debian's Chipmunk announces itself on the standard output.
NF != 6 { next }

!rows++ {
    print "\n### " title "\n"
    row("Work", "ns", "Figure", "Target", "Checksum")
    print "|---|--:|---|---|---|"
}

{
    met = $3 ~ /^[0-9]/ && $3 + 0 <= $5 + 0
    missed += $5 != "" && !met
    row($1, rounded($2), rounded($3) " " $4, $5 == "" ? "" : $5 (met ? " met" : " MISSED"), $6)
}

END { exit check && missed }
