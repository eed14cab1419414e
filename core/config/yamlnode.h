#pragma once

#include "core/base/result.h"

#include <QJsonValue>
#include <QList>

#include <memory>

namespace Podhatch {

// A parsed YAML or JSON value that knows its place in the file. Aliases are resolved, `<<` keys are
// merged, and scalars keep their original text, so that a name like 007 stays what it is.
class YamlNode
{
public:
    enum class Type { Null, Scalar, List, Map };

    static constexpr int maximumDepth = 64;
    static constexpr qint64 maximumNodes = 1'000'000; // Counted with every alias expanded,
    static constexpr qint64 maximumText = 64'000'000; // and so is this.

    // Reads the first document. An error's message starts with "line N: " and quotes none of the text.
    static Result<YamlNode> parse(const QByteArray &utf8);

    static Result<QList<YamlNode>> parseAll(const QByteArray &utf8); // Every document, within the same limits.
    static QJsonValue plainValue(const QString &text);               // What it means without quotes.

    Type type() const;
    bool isNull() const { return type() == Type::Null; }
    QString text() const;
    std::optional<bool> toBool() const; // By YAML 1.1, as kubectl reads it: yes and off count.
    QJsonValue toJson() const;

    QList<YamlNode> items() const; // Of a list.
    QList<YamlNode> keys() const;  // Of a map.
    QList<std::pair<QString, YamlNode>> entries() const;
    YamlNode key(QStringView name) const;
    YamlNode operator[](QStringView name) const; // Null if absent.

    // The keys written in this map whose values do not count, since the same key or a merge follows.
    QList<YamlNode> overriddenKeys() const;
    bool isAliased() const; // Whether an alias refers to it, or to something in it.

    int line() const;      // From 1; 0 if absent.
    qint64 offset() const; // In bytes.

private:
    friend class YamlBuilder;
    struct Data;
    static Result<QList<YamlNode>> read(const QByteArray &utf8, bool isOnlyTheFirst);
    qsizetype indexOf(QStringView name) const;

    std::shared_ptr<Data> m_data;
};

} // namespace Podhatch
