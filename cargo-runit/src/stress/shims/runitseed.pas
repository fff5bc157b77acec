{ Loaded before a generator, so that Randomize takes the case's seed and not the clock. }
unit runitseed;

interface

procedure Randomize;

implementation

procedure Randomize;
var
  seed: QWord;
  error: Word;
begin
  Val(ParamStr(ParamCount), seed, error);
  RandSeed := Cardinal(seed);
end;

end.
