# shellcheck shell=bash
# Completion for rigstep, which lists the words itself. Where it lists none, bash offers files.
_rigstep() {
    local line=${COMP_LINE:0:COMP_POINT} word
    local before=${line%"$2"}
    COMPREPLY=()
    while IFS=$'\t' read -r word _; do
        # Bash replaces only what follows a colon, as in mixamorig:Hips, and closes an open quote itself.
        [[ $before != *: ]] || word=${word#*:}
        [[ $before == *[\'\"] ]] || printf -v word %q "$word"
        COMPREPLY+=("$word")
    done < <("${1/#\~/$HOME}" help --complete "$line" 2>/dev/null)
}
complete -o default -F _rigstep rigstep
