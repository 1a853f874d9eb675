#!/bin/sh
# An environment whose one action fails.
while read -r line; do
  case $line in
    *'"start"'*) echo '{"type":"ready","protocol":1}' ;;
    *'"act"'*) echo '{"type":"fail","id":1,"reason":"jammed","after":500}' ;;
    *'"stop"'*) exit ;;
  esac
  echo '{"type":"done"}'
done
