#pragma once

#include <QSortFilterProxyModel>

namespace Podhatch {

class ResourceModel;

// Sorts a ResourceModel by meaning, keeps the rows that hold every word typed, and colours the status.
class ResourceFilter : public QSortFilterProxyModel
{
public:
    ResourceFilter(ResourceModel &model, QObject *parent);

    void setWords(const QString &text);
    QVariant data(const QModelIndex &index, int role) const override;

protected:
    bool filterAcceptsRow(int row, const QModelIndex &parent) const override;
    bool lessThan(const QModelIndex &left, const QModelIndex &right) const override;

private:
    ResourceModel &m_model;
    QStringList m_words;
};

} // namespace Podhatch
