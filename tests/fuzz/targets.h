#pragma once

#include <QByteArray>
#include <QList>

namespace Podhatch {

// Code that reads untrusted bytes, for libFuzzer and for the seeded test alike.
struct FuzzTarget
{
    static const QList<FuzzTarget> &all();

    const char *name;
    bool (*holds)(const QByteArray &input); // Whether what must be true of any input is true of this one.
    QByteArrayList samples;
};

} // namespace Podhatch
