# Bash completion for slidestar. Commands, flags and their choices come from the program's own --help.

_slidestar() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local command=("${COMP_WORDS[0]}") word help words
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == -* ]] && break
    "${command[@]}" --help 2>/dev/null | grep -q '^Subcommands:' && command+=("$word")
  done
  help=$("${command[@]}" --help 2>/dev/null) || return 0

  if [[ $current == -* ]]; then
    words=$(sed -nE 's/^  (-.,)?(--[a-z-]+).*/\2/p' <<<"$help")
  elif [[ $help == *Subcommands:* ]]; then
    words=$(awk '/^[^ ]/ { on = /^Subcommands:/ } on && /^  [a-z]/ { print $1 }' <<<"$help")
  elif [[ $previous =~ ^--(algorithm|format|goal|heuristic|metric|notation)$ ]]; then
    # Their help is a list such as "text (the default), jsonl, csv or tsv", on the flag's line or the next.
    words=$(awk -v flag="$previous" '$1 == flag { if (!sub(/^ +[^ ].*[^ ]  +/, "")) getline; print }' <<<"$help" |
      sed -E 's/\([^)]*\)|Some of|or a board/ /g; s/,| or | and / /g')
  fi
  mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$current")
}

# With no match, the shell offers files.
complete -o default -F _slidestar slidestar
