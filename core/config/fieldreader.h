#pragma once

#include "core/config/context.h"
#include "core/config/yamlnode.h"

namespace Podhatch {

// Reads typed fields from one map of a kubeconfig. Null means absent. The first thing that is wrong
// goes into `problem`, with its file, line and field but never its value. What is merely ignored goes into `warnings`.
class FieldReader
{
public:
    static constexpr qsizetype maximumWarnings = 20;

    FieldReader(const YamlNode &map, QString file, QString path, std::optional<Error> &problem, QStringList &warnings);

    const YamlNode &node() const { return m_map; }
    const QString &file() const { return m_file; }
    bool has(QStringView field) const { return !m_map[field].isNull(); }

    FieldReader map(QStringView field) const;
    QList<FieldReader> maps(QStringView field) const;
    QList<YamlNode> list(QStringView field) const;
    QString text(QStringView field) const;
    QString requiredText(QStringView field) const;
    QStringList texts(QStringView field) const;
    bool flag(QStringView field) const;
    QString path(QStringView field) const;      // Relative to the file's folder. Warns if it cannot be read.
    Material material(QStringView field) const; // From FIELD or FIELD-data.

    QString origin(QStringView field) const;
    void fail(QStringView field, const QString &reason) const;
    void warn(QStringView field, const QString &reason) const;
    // Warns of every other field, and of one that is given twice.
    void expectOnly(const QStringList &known) const;

private:
    QString pathTo(QStringView field) const;
    void expectValid(QStringView field, const QString &value) const;
    void warnOfKey(const YamlNode &key, const QString &reason) const;
    QByteArray bytes(QStringView field) const;

    YamlNode m_map;
    QString m_file;
    QString m_path;
    int m_line; // Of the map, or of its parent if the map is absent.
    std::optional<Error> *m_problem;
    QStringList *m_warnings;
};

} // namespace Podhatch
