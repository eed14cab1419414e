#pragma once

#include <QString>

namespace Podhatch {

// Untrusted text made safe for one line of a terminal or a label: control and direction-changing
// characters are spelled out as escapes.
QString printable(QStringView text);

// A program's output as plain lines, without its terminal escape sequences.
QString withoutEscapes(const QByteArray &output);

// Hides the login of every URL in `text`.
QString redacted(QString text);

// Ends `text` with a full stop, unless it has one.
QString sentence(QString text);

// host:port, with brackets around an IPv6 address.
QString hostAndPort(const QString &host, int port);

// It takes the same time however much of a guess is right.
bool isSameSecret(const QByteArray &a, const QByteArray &b);

// Hexadecimal text from the system's secure generator.
QByteArray randomToken(int bytes = 16);

} // namespace Podhatch
