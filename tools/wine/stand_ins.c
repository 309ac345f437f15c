/* What Windows has and Wine 8 lacks. Built as two libraries, for the Wine prefix alone. */

#define VER_H /* or it would declare what is defined below */
#include <windows.h>
#include <winternl.h>

#ifdef BCRYPTPRIMITIVES /* Libraries written in Rust, such as pydantic's, seed themselves here. */

BOOLEAN NTAPI SystemFunction036(PVOID, ULONG); /* RtlGenRandom */

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, size);
}

BOOL WINAPI DllMain(HINSTANCE library, DWORD reason, void *reserved) { return TRUE; }

#else /* zig loads version.dll and needs nothing of it, so this one can mend some of zig's calls. */

__declspec(dllexport) int GetFileVersionInfoSizeW(void) { return 0; }
__declspec(dllexport) int GetFileVersionInfoW(void) { return 0; }
__declspec(dllexport) int VerQueryValueW(void) { return 0; }

static NTSTATUS (NTAPI *wine_lock)(HANDLE, HANDLE, void *, void *, void *, void *, void *, void *,
                                   BOOLEAN, BOOLEAN);
static NTSTATUS (NTAPI *wine_unlock)(HANDLE, void *, void *, void *, void *);
static NTSTATUS (NTAPI *wine_set)(HANDLE, void *, void *, ULONG, ULONG);

/* Wine refuses to lock or unlock a file if it is given a block to report in. */
static NTSTATUS NTAPI lock(HANDLE file, HANDLE event, void *routine, void *context, void *report,
                           void *offset, void *count, void *key, BOOLEAN at_once, BOOLEAN alone) {
    const NTSTATUS conflict = 0xC0000054, not_granted = 0xC0000055; /* Wine's word, and Windows's */
    NTSTATUS status =
        wine_lock(file, event, routine, context, NULL, offset, count, key, at_once, alone);
    return status == conflict ? not_granted : status;
}

static NTSTATUS NTAPI unlock(HANDLE file, void *report, void *offset, void *count, void *key) {
    return wine_unlock(file, NULL, offset, count, NULL);
}

/* zig falls back to the older ways to delete and rename, but only on Windows's own refusal. */
static NTSTATUS NTAPI set(HANDLE file, void *report, void *facts, ULONG size, ULONG kind) {
    const ULONG disposition_ex = 64, rename_ex = 65;
    if (kind == disposition_ex || kind == rename_ex) return STATUS_INVALID_PARAMETER;
    return wine_set(file, report, facts, size, kind);
}

/* Wine looks in the current folder for a name that is given with the handle of another. */
static NTSTATUS NTAPI attributes(OBJECT_ATTRIBUTES *name, FILE_BASIC_INFORMATION *facts) {
    const ULONG shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    IO_STATUS_BLOCK report;
    HANDLE file;
    NTSTATUS status = NtOpenFile(&file, FILE_READ_ATTRIBUTES, name, &report, shared, 0);
    if (status) return status;
    status = NtQueryInformationFile(file, &report, facts, sizeof *facts, FileBasicInformation);
    NtClose(file);
    return status;
}

/* Point the program's import of an ntdll function at ours, and return Wine's. */
static void *divert(const char *name, void *ours) {
    void *wines = GetProcAddress(GetModuleHandleA("ntdll.dll"), name);
    char *program = (char *)GetModuleHandleA(NULL);
    IMAGE_NT_HEADERS *headers = (void *)(program + ((IMAGE_DOS_HEADER *)program)->e_lfanew);
    IMAGE_DATA_DIRECTORY imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT];
    void **slots = (void **)(program + imports.VirtualAddress);
    DWORD protection;
    VirtualProtect(slots, imports.Size, PAGE_READWRITE, &protection);
    for (size_t i = 0; i < imports.Size / sizeof *slots; i++)
        if (slots[i] == wines) slots[i] = ours;
    return wines;
}

BOOL WINAPI DllMain(HINSTANCE library, DWORD reason, void *reserved) {
    if (reason == DLL_PROCESS_ATTACH) {
        wine_lock = divert("NtLockFile", lock);
        wine_unlock = divert("NtUnlockFile", unlock);
        wine_set = divert("NtSetInformationFile", set);
        divert("NtQueryAttributesFile", attributes);
    }
    return TRUE;
}

#endif
