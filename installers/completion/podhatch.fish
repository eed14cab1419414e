function __podhatch_complete
    set -l words (string replace -r '^~/' "$HOME/" -- (commandline -opc))
    set -l current (commandline -ct | string unescape)
    set -l program (string replace -r 'podhatch[^/]*$' podhatch-cli -- $words[1])
    $program __complete $words "$current" </dev/null 2>/dev/null
    if test $status = 3
        complete -C "__podhatch_no_such_command "(commandline -ct)
    end
end

for program in podhatch podhatch-cli
    complete -c $program -e
    complete -c $program -f -a '(__podhatch_complete)'
end
