package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
)

// summarizer makes the summary of one package.
type summarizer struct {
	fset     *token.FileSet
	summary  *summary
	silenced map[line]bool
	embedded map[types.Object]string
	// callStarts has where each call starts, by its opening parenthesis, which is all that SSA keeps.
	callStarts map[token.Pos]token.Pos
	// described has the types that are in the summary.
	described map[string]bool
}

// summarize builds the package's SSA form itself. The analyzer buildssa would do so for every dependency too.
func summarize(pass *analysis.Pass) *summary {
	program := ssa.NewProgram(pass.Fset, 0)
	for _, imported := range pass.Pkg.Imports() {
		program.CreatePackage(imported, nil, nil, true)
	}
	built := program.CreatePackage(pass.Pkg, pass.Files, pass.TypesInfo, false)
	built.Build()

	s := &summarizer{
		fset:       pass.Fset,
		summary:    &summary{Path: pass.Pkg.Path()},
		silenced:   silencedLines(pass),
		embedded:   embeddedFiles(pass),
		callStarts: map[token.Pos]token.Pos{},
		described:  map[string]bool{},
	}
	// The package's own init gives its variables their values.
	functions := []*ssa.Function{built.Func("init")}
	for _, file := range sourceFiles(pass) {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.CallExpr:
				s.callStarts[node.Lparen] = node.Pos()
			case *ast.FuncDecl:
				functions = append(functions, program.FuncValue(pass.TypesInfo.Defs[node.Name].(*types.Func)))
			}
		}
	}
	for _, fn := range functions {
		s.addFunction(fn)
	}
	return s.summary
}

// idOf returns the ID of a function. A generic one has the same for all its instances, and a wrapper has its method's.
func idOf(fn *ssa.Function) string {
	if declared, isDeclared := fn.Object().(*types.Func); isDeclared && !strings.HasPrefix(fn.Name(), "init#") {
		return declared.Origin().FullName()
	}
	return fn.String()
}

func nameOf(fn *ssa.Function) string {
	if receiver := fn.Signature.Recv(); receiver != nil {
		return typeName(receiver.Type()) + "." + fn.Name()
	}
	if fn.Parent() != nil {
		return "func"
	}
	return fn.Name()
}

// methodKey returns what a type's method must have to implement an interface's.
func methodKey(m *types.Func) string {
	key := m.Id()
	for parameter := range m.Signature().Params().Variables() {
		key += " " + typeID(parameter.Type())
	}
	return key
}

// calleeOf returns the declared function that a call names, or nil.
func calleeOf(call *ssa.CallCommon) *types.Func {
	if fn := call.StaticCallee(); fn != nil {
		declared, _ := fn.Object().(*types.Func)
		return declared
	}
	return nil
}

func (s *summarizer) addFunction(fn *ssa.Function) {
	isInit := fn.Name() == "init" || strings.HasPrefix(fn.Name(), "init#")
	f := &function{
		ID:      idOf(fn),
		Name:    nameOf(fn),
		IsEntry: fn.Signature.Recv() == nil && (isInit || fn.Name() == "main"),
	}
	s.summary.Functions = append(s.summary.Functions, f)
	flow := newControlFlow(fn)
	for _, block := range flow.reachable {
		body := blockSummarizer{summarizer: s, function: f, guard: flow.guardOf(block)}
		for _, instruction := range block.Instrs {
			body.add(instruction)
		}
	}
	f.Answer = flow.answer()
	f.EndsGame = flow.alwaysEndsGame()
	s.addReadbacks(f, flow)
	slices.Sort(f.Uses)
	f.Uses = slices.Compact(f.Uses)
	for _, literal := range fn.AnonFuncs {
		s.addFunction(literal)
	}
}

func (s *summarizer) positionOf(pos token.Pos) position {
	if start, isCall := s.callStarts[pos]; isCall {
		pos = start
	}
	at := s.fset.Position(pos)
	return position{File: at.Filename, Line: at.Line, Column: at.Column}
}

func (s *summarizer) isSilenced(at position) bool { return s.silenced[line{at.File, at.Line}] }

func (s *summarizer) addSite(f *function, found site) {
	if !s.isSilenced(found.At) {
		f.Sites = append(f.Sites, found)
	}
}

// describe adds a type's methods to the summary.
func (s *summarizer) describe(t types.Type) {
	id := typeID(t)
	if s.described[id] || types.IsInterface(t) {
		return
	}
	s.described[id] = true
	set := methodSet{Type: id}
	for selection := range types.NewMethodSet(t).Methods() {
		m := selection.Obj().(*types.Func)
		set.Methods = append(set.Methods, method{Key: methodKey(m), ID: m.Origin().FullName()})
	}
	s.summary.Types = append(s.summary.Types, set)
}

// blockSummarizer adds the instructions of one block to a function.
type blockSummarizer struct {
	*summarizer
	function *function
	guard    guard
}

func (b blockSummarizer) add(instruction ssa.Instruction) {
	for _, operand := range instruction.Operands(nil) {
		if used, isFunction := (*operand).(*ssa.Function); isFunction {
			b.function.Uses = append(b.function.Uses, idOf(used))
		}
	}
	switch instruction := instruction.(type) {
	case *ssa.MakeInterface:
		b.addConversion(instruction.X.Type(), instruction.Type())
	case *ssa.ChangeInterface:
		b.addConversion(instruction.X.Type(), instruction.Type())
	case *ssa.ChangeType:
		b.addConversion(instruction.X.Type(), instruction.Type())
	case *ssa.TypeAssert:
		b.addConversion(instruction.X.Type(), instruction.AssertedType)
	case *ssa.Store:
		b.addStore(instruction)
	case *ssa.MapUpdate:
		b.addWrite(write{Place: placeOfContents(instruction.Map)})
	case *ssa.Return:
		for _, result := range instruction.Results {
			b.function.Results.merge(b.originOf(result))
		}
	case *ssa.Go:
		// What another goroutine does is no part of a frame.
		b.guard.Rare = true
		b.addCall(instruction)
	case ssa.CallInstruction:
		b.addCall(instruction)
	}
}

func (b blockSummarizer) addConversion(from, to types.Type) {
	converted := conversion{From: typeID(from), To: typeID(to)}
	if types.IsInterface(to) && !slices.Contains(b.function.Conversions, converted) {
		b.function.Conversions = append(b.function.Conversions, converted)
		b.describe(from)
	}
}

func (b blockSummarizer) addWrite(w write) {
	if len(w.Place) > 0 {
		w.Guard = b.guard
		b.function.Writes = append(b.function.Writes, w)
	}
}

func (b blockSummarizer) addStore(store *ssa.Store) {
	if localOf(store.Addr) != nil {
		return
	}
	target := placeOf(store.Addr)
	amount := stepOf(store)
	b.addWrite(write{Place: target, Steps: amount != nil, SetsFlag: hasInfo(store.Val, types.IsBoolean)})
	if amount == nil || len(target) == 0 || !isFixedAmount(amount) {
		return
	}
	b.addSite(b.function, site{
		Check: CheckDrawState,
		At:    b.positionOf(store.Pos()),
		What:  target.name(),
		Guard: b.guard,
		Root:  rootOf(store.Addr),
		Place: target,
	})
}

func (b blockSummarizer) addCall(instruction ssa.CallInstruction) {
	common := instruction.Common()
	at := b.positionOf(instruction.Pos())
	c := call{At: at, Guard: b.guard, Fate: fateOf(instruction.Value()), Silenced: b.isSilenced(at)}
	b.addCallbacks(c, common)
	if name := builtinName(common); name == "delete" || name == "clear" {
		b.addWrite(write{Place: placeOfContents(common.Args[0])})
	}
	if callee := calleeOf(common); callee != nil {
		b.addLibrarySites(c, callee, common.Args)
		if isEngines(callee) {
			return
		}
	}

	args := common.Args
	switch {
	case common.IsInvoke():
		c.Callee = methodKey(common.Method)
		c.Interface = typeID(common.Value.Type())
		args = slices.Concat([]ssa.Value{common.Value}, args)
	case common.StaticCallee() != nil:
		c.Callee = idOf(common.StaticCallee())
	default:
		return
	}
	for _, arg := range args {
		c.Args = append(c.Args, argument{Root: rootOf(arg), Origin: b.originOf(arg)})
	}
	b.function.Calls = append(b.function.Calls, c)
}

// addCallbacks adds a call of each function that is passed to another. Only the body of a loop over an
// iterator, or what is given to a function such as Each, is taken to be called whenever that is.
func (b blockSummarizer) addCallbacks(outer call, common *ssa.CallCommon) {
	callee := calleeOf(common)
	isLoop := callee != nil && (strings.Contains(callee.Name(), "Each") || strings.HasPrefix(callee.Name(), "each"))
	for _, arg := range common.Args {
		if closure, isClosure := arg.(*ssa.MakeClosure); isClosure {
			arg = closure.Fn
		}
		callback, isFunction := arg.(*ssa.Function)
		if !isFunction {
			continue
		}
		_, isLoopBody := callback.Syntax().(*ast.RangeStmt)
		c := outer
		c.Callee = idOf(callback)
		c.Fate = kept
		c.Guard.Conditional = true
		c.Guard.Rare = c.Guard.Rare || (!isLoop && !isLoopBody)
		b.function.Calls = append(b.function.Calls, c)
	}
}

// addLibrarySites adds what a call of the engine or the standard library means.
func (b blockSummarizer) addLibrarySites(c call, callee *types.Func, args []ssa.Value) {
	name := callee.FullName()
	add := func(check Check, guard guard, from origin) {
		found := site{Check: check, At: c.At, What: shortName(callee), Guard: guard, Fate: c.Fate, Origin: from}
		b.addSite(b.function, found)
	}
	if check, isMaker := makers[name]; isMaker {
		add(check, b.guard, origin{})
	}
	if readsJustPressed(callee) {
		add(CheckDrawInput, guard{}, origin{})
	}
	if index, isDecoder := decoders[name]; isDecoder {
		add(CheckDecoder, guard{}, b.originOf(args[index]))
	}
	if slices.Contains(seeders, name) {
		add(CheckCryptoSeed, guard{}, b.originOf(args...))
	}
	if slices.Contains(runners, name) {
		b.function.RunsGame = true
		if game, isPlain := args[0].(*ssa.MakeInterface); isPlain {
			b.function.Games = append(b.function.Games, typeID(game.X.Type()))
		}
	}
}
