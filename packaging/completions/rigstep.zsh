#compdef rigstep
# Completion for rigstep, which lists the words itself. Where it lists none, files are offered.
local line description typed=${(Q)PREFIX}
local -a offers
for line in ${(f)"$(${(Q)words[1]/#\~/$HOME} help --complete "${words[1,CURRENT-1]} ${(qq)typed}" 2>/dev/null)"}; do
    description=${line#*$'\t'}
    offers+=("${${${line%%$'\t'*}//\\/\\\\}//:/\\:}${description:+:$description}")
done
_describe rigstep offers || _files
