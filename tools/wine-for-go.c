// This is bcryptprimitives.dll for Wine 8, which has none. Every Go program loads that as it
// starts, so it can mend both things that keep them from working there. with-wine compiles it.

#include <windows.h>
#include <ntsecapi.h>

// Go's runtime gets its random numbers from this function.
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) {
	return RtlGenRandom(data, size);
}

typedef NTSTATUS(WINAPI *SetInformation)(HANDLE, void *, void *, ULONG, ULONG);

static SetInformation wines_set_information;

// os.RemoveAll tries a newer way to remove a file, and goes back to the older one if Windows says that
// it does not know it. Wine does not know it either, but says so with a status that Windows never uses.
static NTSTATUS WINAPI set_information(HANDLE file, void *result, void *data, ULONG size, ULONG class) {
	const NTSTATUS not_implemented = 0xC0000002;
	const NTSTATUS invalid_info_class = 0xC0000003;
	NTSTATUS status = wines_set_information(file, result, data, size, class);
	return status == not_implemented ? invalid_info_class : status;
}

// replace_export has GetProcAddress give another function, which must lie less than 4 GiB above the module.
static void replace_export(BYTE *module, void *old, void *new) {
	IMAGE_NT_HEADERS *headers = (void *)(module + ((IMAGE_DOS_HEADER *)module)->e_lfanew);
	DWORD offset = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress;
	IMAGE_EXPORT_DIRECTORY *exports = (void *)(module + offset);
	DWORD *functions = (void *)(module + exports->AddressOfFunctions);
	for (DWORD i = 0; i < exports->NumberOfFunctions; i++) {
		DWORD protection;
		if (module + functions[i] == old && VirtualProtect(&functions[i], sizeof(DWORD), PAGE_READWRITE, &protection)) {
			functions[i] = (BYTE *)new - module;
			VirtualProtect(&functions[i], sizeof(DWORD), protection, &protection);
		}
	}
}

BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *reserved) {
	if (reason == DLL_PROCESS_ATTACH) {
		HMODULE ntdll = GetModuleHandleA("ntdll.dll");
		wines_set_information = (SetInformation)GetProcAddress(ntdll, "NtSetInformationFile");
		replace_export((BYTE *)ntdll, wines_set_information, set_information);
	}
	return TRUE;
}
