var mode, i: longint; block: pointer;

function depth(n: longint): longint;
begin
  if n = 0 then depth := 0 else depth := depth(n - 1) + 1
end;

begin
  readln(mode);
  if mode = 2 then for i := 1 to 600 do begin getmem(block, 1048576); fillchar(block^, 1048576, 1) end;
  if mode = 3 then runerror(201);
  if mode = 4 then writeln(depth(200000)) else writeln(2)
end.
