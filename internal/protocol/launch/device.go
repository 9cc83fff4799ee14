package launch

import "github.com/ebipilot/ebipilot/rpc"

// Phone is the value of Options.Device for a common Android phone.
const Phone = "phone"

// PhoneScreen is its size when it is upright, in CSS pixels.
var PhoneScreen = rpc.Size{Width: 412, Height: 915}

// PhoneScale is its device scale factor. That is no whole number, as is usual and as games forget.
const PhoneScale = 2.625
