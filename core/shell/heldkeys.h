#pragma once

#include <QByteArray>
#include <QString>

namespace Podhatch {

// What the user has typed while a shell was away. It was typed blind, so it is sent only if the user agrees.
class HeldKeys
{
public:
    void add(QByteArray keys, bool areSecret); // Reports of the mouse and the focus are dropped.
    bool isEmpty() const { return m_keys.isEmpty(); }
    QString shown(qsizetype mostCharacters) const; // On one line. A password shows as dots.
    QByteArray take();

private:
    QByteArray m_keys;
    bool m_areSecret = false;
};

} // namespace Podhatch
