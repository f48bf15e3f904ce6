/* Does to tugpond-server.exe what Windows does when its console is closed, and Wine 8 does not: it
 * runs the program's handlers on a new thread, and ends it once they return or five seconds pass. */
#include <string.h>
#include <windows.h>

#include <tlhelp32.h>

static HANDLE open_server(void) {
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32 entry = {.dwSize = sizeof entry};
    for (BOOL more = Process32First(all, &entry); more; more = Process32Next(all, &entry)) {
        if (strcmp(entry.szExeFile, "tugpond-server.exe") == 0) {
            return OpenProcess(PROCESS_ALL_ACCESS, FALSE, entry.th32ProcessID);
        }
    }
    return NULL;
}

int main(void) {
    HANDLE server = open_server();
    void *run_handlers = GetProcAddress(GetModuleHandleA("kernelbase.dll"), "CtrlRoutine");
    if (!server || !run_handlers) return 1;
    HANDLE thread = CreateRemoteThread(server, NULL, 0, run_handlers, (void *)CTRL_CLOSE_EVENT, 0, NULL);
    if (!thread) return 1;
    WaitForSingleObject(thread, 5000);
    TerminateProcess(server, 1);
    return 0;
}
