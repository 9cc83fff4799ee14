package keys

// A dead key types nothing, and puts its accent on the next letter. A chart has it as the accent's combining form.
const (
	deadGrave      = "\u0300"
	deadAcute      = "\u0301"
	deadCircumflex = "\u0302"
	deadDiaeresis  = "\u0308"
)

// chart says what is printed on the main block of a keyboard.
type chart struct {
	name Layout
	// plain and shifted have a character for each key of mainBlock, row by row.
	plain, shifted [4]string
	// altGr has the third character of the keys that have one, by the key's name. If there are none, the
	// right Alt key is an ordinary Alt.
	altGr map[string]rune
	// decimalComma is set if the number pad has a comma in place of the point.
	decimalComma bool
}

// mainBlock names the keys that differ between layouts, row by row. IntlBackslash is last because many keyboards
// lack it, so a character that is on another key too is typed there.
var mainBlock = [4]string{
	"Backquote Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal",
	"Q W E R T Y U I O P BracketLeft BracketRight Backslash",
	"A S D F G H J K L Semicolon Quote",
	"Z X C V B N M Comma Period Slash IntlBackslash",
}

// charts has the layouts as X11 defines them, where they are called us, gb, fr, de, es, ru, us(dvorak) and
// us(colemak). The first is the default.
var charts = []chart{
	{
		name:    "us",
		plain:   [4]string{"`1234567890-=", `qwertyuiop[]\`, "asdfghjkl;'", "zxcvbnm,./<"},
		shifted: [4]string{"~!@#$%^&*()_+", "QWERTYUIOP{}|", `ASDFGHJKL:"`, "ZXCVBNM<>?>"},
	},
	{
		name:    "uk",
		plain:   [4]string{"`1234567890-=", "qwertyuiop[]#", "asdfghjkl;'", `zxcvbnm,./\`},
		shifted: [4]string{`¬!"£$%^&*()_+`, "QWERTYUIOP{}~", "ASDFGHJKL:@", "ZXCVBNM<>?|"},
		altGr:   map[string]rune{"Digit4": '€'},
	},
	{
		name:    "azerty",
		plain:   [4]string{`²&é"'(-è_çà)=`, "azertyuiop" + deadCircumflex + "$*", "qsdfghjklmù", "wxcvbn,;:!<"},
		shifted: [4]string{"~1234567890°+", "AZERTYUIOP" + deadDiaeresis + "£µ", "QSDFGHJKLM%", "WXCVBN?./§>"},
		altGr: map[string]rune{
			"Digit2": '~', "Digit3": '#', "Digit4": '{', "Digit5": '[', "Digit6": '|', "Digit7": '`', "Digit8": '\\',
			"Digit9": '^', "Digit0": '@', "Minus": ']', "Equal": '}', "E": '€', "BracketRight": '¤',
		},
	},
	{
		name:    "qwertz",
		plain:   [4]string{deadCircumflex + "1234567890ß" + deadAcute, "qwertzuiopü+#", "asdfghjklöä", "yxcvbnm,.-<"},
		shifted: [4]string{`°!"§$%&/()=?` + deadGrave, "QWERTZUIOPÜ*'", "ASDFGHJKLÖÄ", "YXCVBNM;:_>"},
		altGr: map[string]rune{
			"Digit2": '²', "Digit3": '³', "Digit7": '{', "Digit8": '[', "Digit9": ']', "Digit0": '}', "Minus": '\\',
			"Q": '@', "E": '€', "BracketRight": '~', "M": 'µ', "IntlBackslash": '|',
		},
		decimalComma: true,
	},
	{
		name:  "spanish",
		plain: [4]string{"º1234567890'¡", "qwertyuiop" + deadGrave + "+ç", "asdfghjklñ" + deadAcute, "zxcvbnm,.-<"},
		shifted: [4]string{
			`ª!"·$%&/()=?¿`, "QWERTYUIOP" + deadCircumflex + "*Ç", "ASDFGHJKLÑ" + deadDiaeresis, "ZXCVBNM;:_>",
		},
		altGr: map[string]rune{
			"Backquote": '\\', "Digit1": '|', "Digit2": '@', "Digit3": '#', "Digit4": '~', "Digit6": '¬', "E": '€',
			"BracketLeft": '[', "BracketRight": ']', "Quote": '{', "Backslash": '}',
		},
	},
	{
		name:         "russian",
		plain:        [4]string{"ё1234567890-=", `йцукенгшщзхъ\`, "фывапролджэ", "ячсмитьбю./"},
		shifted:      [4]string{`Ё!"№;%:?*()_+`, "ЙЦУКЕНГШЩЗХЪ/", "ФЫВАПРОЛДЖЭ", "ЯЧСМИТЬБЮ,|"},
		decimalComma: true,
	},
	{
		name:    "dvorak",
		plain:   [4]string{"`1234567890[]", `',.pyfgcrl/=\`, "aoeuidhtns-", ";qjkxbmwvz<"},
		shifted: [4]string{"~!@#$%^&*(){}", `"<>PYFGCRL?+|`, "AOEUIDHTNS_", ":QJKXBMWVZ>"},
	},
	{
		name:    "colemak",
		plain:   [4]string{"`1234567890-=", `qwfpgjluy;[]\`, "arstdhneio'", "zxcvbkm,./-"},
		shifted: [4]string{"~!@#$%^&*()_+", "QWFPGJLUY:{}|", `ARSTDHNEIO"`, "ZXCVBKM<>?_"},
	},
}
