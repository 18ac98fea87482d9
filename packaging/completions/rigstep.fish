# Completion for rigstep, which lists the words itself. Where it lists none, files are offered.
function __rigstep_offers
    set -l offers (rigstep help --complete (commandline --current-process --cut-at-cursor | string collect) 2>/dev/null)
    if set -q offers[1]
        printf '%s\n' $offers
    else
        __fish_complete_path (commandline --current-token --cut-at-cursor)
    end
end
complete --command rigstep --no-files --arguments '(__rigstep_offers)'
