#pragma once

#include <QObject>

namespace Podhatch {

class LentServer;

// Serves one connection of a borrower until it or `owner` ends. It takes a CONNECT and answers the TLS inside it. Each
// request must then show the token, and goes on with the context's own credentials. Answers pass as they come.
void serveBorrower(qintptr descriptor, LentServer &server, QObject *owner);

} // namespace Podhatch
